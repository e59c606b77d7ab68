#include <stdexcept>

#include "world/levels/stage.hpp"

namespace tileloom::testing::stage {
namespace {

using Levels = Game;

TEST_F(Levels, LoadsOnlyWhatIsAskedForAndOnlyOnce) {
    EXPECT_EQ(world.find("a"), nullptr);
    const auto level = *world.load("a", {&spawner});
    EXPECT_EQ(level->info().name, "Attic");
    EXPECT_EQ(level->map()->name, "Attic");
    EXPECT_EQ(level->objects().find<Witness>("a2")->name, "a2");
    EXPECT_TRUE(level->is_loaded());
    EXPECT_EQ(*world.load("a", {&spawner}), level);
    EXPECT_EQ(world.find("a"), level);
    EXPECT_FALSE(world.is_loading("a"));
    EXPECT_EQ(diary.take(), (Lines{"+a asset", "+a map", "+a1", "+a2"}));
}

TEST_F(Levels, WithoutASpawnerALevelHasNoObjects) {
    EXPECT_TRUE((*world.load("a"))->objects().entries().empty());
}

TEST_F(Levels, UnloadingReleasesObjectsThenMapThenAssetsWhoeverHoldsTheLevel) {
    const auto level = *world.load("a", {&spawner});
    diary.take();
    EXPECT_TRUE(world.unload("a"));
    EXPECT_EQ(diary.take(), (Lines{"-a2", "-a1", "-a map", "-a asset"}));
    EXPECT_FALSE(level->is_loaded());
    EXPECT_EQ(level->map(), nullptr);
    EXPECT_EQ(level->objects().find("a1"), nullptr);
    EXPECT_FALSE(world.unload("a"));
    EXPECT_FALSE(world.unload("nowhere"));
    EXPECT_NE(*world.load("a"), level);
}

TEST_F(Levels, AnUnknownIdIsRefusedWithAHint) {
    const auto level = world.load("Barn");
    ASSERT_FALSE(level);
    EXPECT_EQ(level.error().message, R"(there is no level with the id "Barn")");
    EXPECT_EQ(level.error().hint, R"(the level of that name has the id "b")");
    EXPECT_TRUE(contains(world.load("nowhere").error().hint, R"("c")"));
}

TEST_F(Levels, AStoppedTokenRefusesANewLoadButLeavesALiveLevel) {
    std::stop_source source;
    const auto level = *world.load("a", {.stop = source.get_token()});
    diary.take();
    source.request_stop();
    EXPECT_TRUE(was_cancelled(world.load("b", {.stop = source.get_token()})));
    EXPECT_EQ(*world.load("a", {.stop = source.get_token()}), level);
    EXPECT_EQ(diary.take(), Lines());
}

TEST_F(Levels, AProvidersFailureReleasesItsAssetsAndPermitsARetry) {
    provider->midway = [](const auto&, const auto&) { return Error(ErrorCode::io, "no disc"); };
    EXPECT_EQ(world.load("a", {&spawner}).error().message, "no disc");
    EXPECT_EQ(diary.take(), (Lines{"+a asset", "-a asset"}));
    EXPECT_FALSE(world.unload("a"));
    provider->midway = nullptr;
    EXPECT_TRUE(world.load("a", {&spawner}));
}

TEST_F(Levels, AFactorysFailureReleasesEverythingInOrderAndPermitsARetry) {
    when_spawning("a2", [](const auto&) { return Error(ErrorCode::io, "no sprite"); });
    EXPECT_TRUE(contains(world.load("a", {&spawner}).error().message,
                         R"("a2" of class "npc" in layer "things": no sprite)"));
    EXPECT_EQ(diary.take(), (Lines{"+a asset", "+a map", "+a1", "-a1", "-a map", "-a asset"}));
    EXPECT_TRUE(world.load("a"));
}

TEST_F(Levels, AFactoryThatThrowsLeavesNothingPending) {
    when_spawning("a2", [](const auto&) -> Status { throw std::runtime_error("the game's own"); });
    EXPECT_THROW((void)world.load("a", {&spawner}), std::runtime_error);
    EXPECT_EQ(diary.take(), (Lines{"+a asset", "+a map", "+a1", "-a1", "-a map", "-a asset"}));
    EXPECT_TRUE(world.load("a"));
}

TEST_F(Levels, TheMapOfAProviderThatIgnoresACancellationIsDropped) {
    std::stop_source source;
    provider->midway = [&](const auto&, const std::stop_token& stop) -> Status {
        EXPECT_TRUE(world.is_loading("a"));
        source.request_stop();
        EXPECT_TRUE(stop.stop_requested());
        return {};
    };
    EXPECT_TRUE(was_cancelled(world.load("a", {.stop = source.get_token()})));
    EXPECT_EQ(diary.take(), (Lines{"+a asset", "+a map", "-a map", "-a asset"}));
}

TEST_F(Levels, UnloadingFromTheLastFactoryStillCancels) {
    when_spawning("a2", [&](const auto&) -> Status {
        EXPECT_TRUE(world.unload("a"));
        return {};
    });
    EXPECT_TRUE(was_cancelled(world.load("a", {&spawner})));
    EXPECT_EQ(diary.take(),
              (Lines{"+a asset", "+a map", "+a1", "+a2", "-a2", "-a1", "-a map", "-a asset"}));
    EXPECT_TRUE(world.live_levels().empty());
}

TEST_F(Levels, AFactoryMayLoadAnotherLevelButNotItsOwn) {
    when_spawning("a1", [&](const auto&) -> Status {
        EXPECT_TRUE(world.load("b", {&spawner}));
        EXPECT_TRUE(contains(world.load("a").error().message, "would wait for itself"));
        return {};
    });
    const auto level = *world.load("a", {&spawner});
    EXPECT_EQ(world.live_levels(), (std::vector{world.find("b"), level}));
}

TEST_F(Levels, AnObjectCannotReloadTheLevelThatItIsLeaving) {
    (*world.load("a", {&spawner}))->objects().find<Witness>("a2")->on_despawn = [&]() -> Status {
        return world.load("a").error();
    };
    diary.take();
    EXPECT_TRUE(world.unload("a"));
    EXPECT_TRUE(contains(diary.take().at(4), "would wait for itself"));
}

TEST_F(Levels, FactoriesGetTheRequestsDataAndTheLevelsScope) {
    when_spawning("a1", [&](const SpawnContext& context) -> Status {
        context.resources->keep(
            std::make_shared<Witness>(diary, std::any_cast<std::string>(context.data)));
        return {};
    });
    ASSERT_TRUE(world.load("a", {&spawner, std::string("sprite")}));
    diary.take();
    world.unload("a");
    EXPECT_EQ(diary.take(), (Lines{"-a2", "-a1", "-a map", "-sprite", "-a asset"}));
}

TEST_F(Levels, ShutdownUnloadsNewestFirstAndGoesOnPastErrors) {
    world.resources().keep(std::make_shared<Witness>(diary, "music"));
    ASSERT_TRUE(world.load("b"));
    ASSERT_TRUE(world.load("c"));
    (*world.load("a", {&spawner}))->objects().find<Witness>("a2")->on_despawn = [] {
        return Error(ErrorCode::io, "stuck");
    };
    diary.take();
    world.shut_down();
    world.shut_down();
    EXPECT_TRUE(contains(world.load("a").error().message, "shut down"));
    EXPECT_EQ(diary.take(),
              (Lines{R"(cannot despawn object "a2": stuck)", "-a2", "-a1", "-a map", "-a asset",
                     "-c map", "-c asset", "-b map", "-b asset", "-music"}));
}

TEST_F(Levels, AFactoryMayShutTheWorldDown) {
    when_spawning("a1", [&](const auto&) -> Status {
        world.shut_down();
        return {};
    });
    EXPECT_TRUE(was_cancelled(world.load("a", {&spawner})));
    EXPECT_EQ(diary.take(), (Lines{"+a asset", "+a map", "+a1", "-a1", "-a map", "-a asset"}));
}

TEST_F(Levels, DestructionReleasesItsOwnScopesButNeverTheParent) {
    const auto make_font = [&] { return std::make_shared<Witness>(diary, "font"); };
    ResourceScope game;
    ASSERT_TRUE(game.acquire<Witness>("font", make_font));
    {
        WorldRuntime inner(provider, {.parent = &game});
        ASSERT_TRUE((*inner.load("a"))->resources().acquire<Witness>("font", make_font));
    }
    EXPECT_EQ(diary.take(), (Lines{"+font", "+a asset", "+a map", "-a map", "-a asset"}));
}

}  // namespace
}  // namespace tileloom::testing::stage
