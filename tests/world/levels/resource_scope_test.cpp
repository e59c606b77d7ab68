#include "support/threads.hpp"
#include "world/levels/stage.hpp"

namespace tileloom::testing::stage {
namespace {

std::shared_ptr<Witness> acquire_witness(ResourceScope& scope, Diary& diary,
                                         const std::string& key) {
    return *scope.acquire<Witness>(key, [&] { return std::make_shared<Witness>(diary, key); });
}

TEST(ResourceScope, LetsGoNewestFirstAndCanBeUsedAgain) {
    Diary diary;
    {
        ResourceScope scope;
        acquire_witness(scope, diary, "one");
        scope.keep(std::make_shared<Witness>(diary, "two"));
        acquire_witness(scope, diary, "three");
        acquire_witness(scope, diary, "one");
        scope.release();
        EXPECT_EQ(diary.take(), (Lines{"+one", "+two", "+three", "-three", "-two", "-one"}));
        acquire_witness(scope, diary, "one");
        EXPECT_EQ(diary.take(), Lines{"+one"});
    }
    EXPECT_EQ(diary.take(), Lines{"-one"});
}

TEST(ResourceScope, AFamilySharesAnAssetUntilItsLastHolderLetsGo) {
    Diary diary;
    auto parent = std::make_unique<ResourceScope>();
    ResourceScope first = parent->child();
    ResourceScope second = parent->child();
    parent.reset();
    const Witness* shared = acquire_witness(first, diary, "sheet").get();
    auto held = acquire_witness(second, diary, "sheet");
    EXPECT_EQ(held.get(), shared);
    first.release();
    second.release();
    EXPECT_EQ(acquire_witness(first, diary, "sheet").get(), shared);
    held.reset();
    EXPECT_EQ(diary.take(), Lines{"+sheet"});
    first.release();
    EXPECT_EQ(diary.take(), Lines{"-sheet"});
}

TEST(ResourceScope, OtherFamiliesAndOtherTypesShareNothing) {
    Diary diary;
    ResourceScope scope;
    ResourceScope stranger;
    EXPECT_NE(acquire_witness(scope, diary, "key"), acquire_witness(stranger, diary, "key"));
    EXPECT_EQ(**scope.acquire<const int>("key", [] { return std::make_shared<const int>(7); }), 7);
}

TEST(ResourceScope, AFailureIsNotRemembered) {
    ResourceScope scope;
    const auto failed = scope.acquire<int>("key", [] { return Error(ErrorCode::io, "no disc"); });
    ASSERT_FALSE(failed);
    EXPECT_EQ(failed.error().message, "no disc");
    EXPECT_EQ(**scope.acquire<int>("key", [] { return std::make_shared<int>(7); }), 7);
}

TEST(ResourceScope, AnAssetGoesBeforeThoseThatItAcquired) {
    Diary diary;
    ResourceScope scope;
    ASSERT_TRUE(scope.acquire<Witness>("font", [&] {
        acquire_witness(scope, diary, "glyphs");
        return std::make_shared<Witness>(diary, "font");
    }));
    scope.release();
    EXPECT_EQ(diary.take(), (Lines{"+glyphs", "+font", "-font", "-glyphs"}));
}

TEST(ResourceScope, ThreadsLoadAnAssetOnce) {
    Diary diary;
    ResourceScope scope;
    Threads(8).run(8, [&](std::size_t) {
        for (int round = 0; round < 50; ++round) {
            ResourceScope own = scope.child();
            EXPECT_EQ(**own.acquire<int>("passing", [] { return std::make_shared<int>(7); }), 7);
            acquire_witness(scope, diary, "lasting");
        }
    });
    EXPECT_EQ(diary.take(), Lines{"+lasting"});
}

}  // namespace
}  // namespace tileloom::testing::stage
