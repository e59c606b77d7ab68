#include <set>
#include <thread>

#include <tileloom/core/random.hpp>
#include <tileloom/recipe/endless_world.hpp>

#include "recipes/window_support.hpp"
#include "support/threads.hpp"

namespace tileloom::testing {
namespace {

const Recipe& endless_example() {
    static const Recipe recipe = example_recipe("endless");
    return recipe;
}

/// Of any shape, and often overlapping.
std::vector<Rect> windows_within(Rect area, std::size_t count) {
    Random random(count);
    const auto below = [&](std::int32_t limit) {
        return static_cast<std::int32_t>(random.below(static_cast<std::uint32_t>(limit)));
    };
    std::vector<Rect> windows(count);
    for (Rect& window : windows) {
        const Point corner = area.origin() + Point{below(area.width), below(area.height)};
        window = intersection(Rect::at(corner, {1 + below(48), 1 + below(48)}), area);
    }
    return windows;
}

TEST(EndlessExample, HasVillagesRoadsRuinsRiversAndTrees) {
    const Recipe recipe =
        example_recipe("endless", {.probes = {"road and not yard", "wall", "river", "tree"}});
    const Level level = checked(generate(recipe, 1, Rect{-128, -96, 256, 192}));
    for (const auto& probe : level.probes) EXPECT_GT(std::ranges::count(probe.cells(), 1), 30);
    EXPECT_GT(entities_of(level, "village").size(), 3U);
    EXPECT_FALSE(entities_of(level, "chest").empty());
    ASSERT_EQ(entities_of(level, "start").size(), 1U);
    EXPECT_EQ((level.walkable.value()[{0, 0}]), 1);

    std::set<std::string> ids;
    for (const LevelEntity& entity : level.entities) ids.insert(entity.id);
    EXPECT_EQ(ids.size(), level.entities.size());
}

TEST(EndlessExample, GivesAWindowAloneWhatALargerOneHasThere) {
    for (const Point corner : {Point{-96, -64}, Point{1'000'000'000, -1'000'000'000}}) {
        const Level whole = checked(generate(endless_example(), 1, Rect::at(corner, {192, 128})));
        for (const Rect window : windows_within(whole.area, 8))
            expect_part_of(checked(generate(endless_example(), 1, window)), whole);
    }
}

TEST(EndlessWorld, AnswersTheSameWhateverItRemembers) {
    const Level whole = checked(generate(endless_example(), 3, Rect{-96, -64, 192, 128}));
    for (const std::size_t cache : {std::size_t{300'000}, EndlessWorld::default_cache_bytes}) {
        const EndlessWorld world = checked(EndlessWorld::create(endless_example(), 3, cache));
        for (const Rect window : windows_within(whole.area, 16))
            expect_part_of(checked(world.generate(window)), whole);
    }
}

TEST(EndlessWorld, AnswersTheSameWhenItWorksAheadOfAWalk) {
    const Level whole = checked(generate(endless_example(), 2, Rect{0, 0, 112, 112}));
    for (const Side heading : all_sides) {
        const EndlessWorld world = checked(EndlessWorld::create(endless_example(), 2));
        std::uint64_t last_work = 0;
        for (std::int32_t along = -48; along <= 48; along += 16) {
            const Point corner{48 + along * step(heading).x, 48 + along * step(heading).y};
            const Level level = checked(world.generate(Rect::at(corner, {16, 16})));
            expect_part_of(level, whole);
            last_work = std::ranges::max(level.counts);
        }
        EXPECT_EQ(last_work, 0U) << name_of(heading);
    }
}

TEST(EndlessWorld, MayBeSharedByThreads) {
    const Level whole = checked(generate(endless_example(), 4, Rect{-64, -64, 128, 128}));
    const EndlessWorld world = checked(EndlessWorld::create(endless_example(), 4));
    const std::vector<Rect> windows = windows_within(whole.area, 12);
    Threads threads(3);
    Job{&threads}.for_each(windows.size(), [&](std::size_t index) {
        expect_part_of(checked(world.generate(windows[index])), whole);
    });
}

TEST(EndlessWorld, DoesNotRepeatWorkThatItRemembers) {
    const Recipe recipe = recipe_of(R"(
endless: true
steps:
  - {set: seed, where: chance(0.5)}
  - {set: halo, where: 'near(seed, 20)'}
  - {place: mark, where: halo}
entities: {mark: }
)");
    const EndlessWorld world = checked(EndlessWorld::create(recipe, 1));
    const auto seeds_set = [&](Rect window) { return checked(world.generate(window)).counts[0]; };
    const auto cold = seeds_set({0, 0, 32, 32});
    EXPECT_LT(seeds_set({32, 0, 32, 32}), cold * 6 / 10);
    EXPECT_EQ(seeds_set({0, 0, 32, 32}), 0U);
}

TEST(EndlessWorld, KeepsNothingOfACancelledWindow) {
    const Level whole = checked(generate(endless_example(), 1, Rect{0, 0, 32, 32}));
    const EndlessWorld world = checked(EndlessWorld::create(endless_example(), 1));
    for (const int reports : {1, 4, 9, 14}) {
        std::stop_source stop;
        int seen = 0;
        Job job{.stop = stop.get_token()};
        job.progress = [&](std::string_view, double) {
            if (++seen == reports) stop.request_stop();
        };
        EXPECT_EQ(world.generate(whole.area, job).error().code, ErrorCode::cancelled);
    }
    expect_part_of(checked(world.generate(whole.area)), whole);
}

TEST(EndlessWorld, RefusesAFiniteRecipe) {
    EXPECT_FALSE(EndlessWorld::create(example_recipe("island"), 1));
}

TEST(RecipeHash, ChangesWithTheWorldAndNotWithTheLayoutOfTheFile) {
    const auto hash = [](const std::string& text, const RecipeSettings& settings = {}) {
        return recipe_of("endless: true\nparameters: {odds: 0.5}\n" + text, settings).rules_hash();
    };
    const std::string text = "steps: [{set: walkable, where: chance(odds)}]";
    EXPECT_EQ(hash(text).size(), 16U);
    EXPECT_EQ(hash(text), hash("# A note.\nsteps:\n  - set: walkable\n    where: chance(odds)"));
    EXPECT_EQ(hash(text), hash("size: 9\n" + text));
    EXPECT_NE(hash(text), hash("steps: [{set: walkable, where: not chance(odds)}]"));
    EXPECT_NE(hash(text), hash(text, {.parameters = {{"odds", "0.25"}}}));
    EXPECT_EQ(example_recipe("island").rules_hash(), "");
}

}  // namespace
}  // namespace tileloom::testing
