#include <algorithm>
#include <set>

#include "recipes/support.hpp"
#include "support/rounds.hpp"
#include "support/threads.hpp"

namespace tileloom::testing {
namespace {

std::int64_t lock_of(const LevelEntity& entity) {
    return std::get<std::int64_t>(entity.properties.at("lock"));
}

std::int64_t walkable_cells(const Level& level) {
    return std::ranges::count(level.walkable->cells(), 1);
}

void expect_doors_in_narrow_passages(const Level& level) {
    const auto open = [&](Point cell, Side side) { return (*level.walkable)[cell + step(side)]; };
    for (const LevelEntity& door : entities_of(level, "door")) {
        EXPECT_EQ(open(door.cell, Side::left), open(door.cell, Side::right)) << door.id;
        EXPECT_EQ(open(door.cell, Side::up), open(door.cell, Side::down)) << door.id;
        EXPECT_NE(open(door.cell, Side::left), open(door.cell, Side::up)) << door.id;
    }
}

/// Plays it: takes each key in reach and opens its doors, until none is left.
void expect_keys_before_doors(const Level& level, Point start, Point boss) {
    std::vector<LevelEntity> doors = entities_of(level, "door");
    std::vector<LevelEntity> keys = entities_of(level, "key");
    ASSERT_FALSE(doors.empty());
    rules::Mask open = level.walkable->copy();
    for (const LevelEntity& door : doors) open[door.cell] = 0;
    while (!keys.empty()) {
        const Grid<int> steps = flood(open, start);
        EXPECT_LT(steps[boss], 0) << "the boss is in reach before the last key";
        const auto key = std::ranges::find_if(
            keys, [&](const LevelEntity& one) { return steps[one.cell] >= 0; });
        ASSERT_NE(key, keys.end()) << "no key is in reach";
        const auto fits = [&](const LevelEntity& door) { return lock_of(door) == lock_of(*key); };
        for (const LevelEntity& door : doors)
            open[door.cell] |= static_cast<std::uint8_t>(fits(door) ? 1 : 0);
        EXPECT_GT(std::erase_if(doors, fits), 0);
        keys.erase(key);
    }
    EXPECT_TRUE(doors.empty()) << "a door has no key";
}

void expect_playable_dungeon(const Level& level, int least_steps) {
    ASSERT_TRUE(level.walkable);
    const std::vector<LevelEntity> starts = entities_of(level, "start");
    const std::vector<LevelEntity> bosses = entities_of(level, "boss");
    ASSERT_EQ(starts.size(), 1);
    ASSERT_EQ(bosses.size(), 1);
    const Grid<int> steps = flood(*level.walkable, starts[0].cell);
    EXPECT_EQ(std::ranges::count_if(steps.cells(), [](int count) { return count >= 0; }),
              walkable_cells(level));
    EXPECT_GE(steps[bosses[0].cell], least_steps);

    std::set<std::pair<int, int>> taken;
    for (const LevelEntity& entity : level.entities) {
        EXPECT_TRUE(taken.emplace(entity.cell.x, entity.cell.y).second) << entity.id;
        const bool in_reach = std::ranges::any_of(
            all_sides, [&](Side side) { return steps[entity.cell + step(side)] >= 0; });
        EXPECT_TRUE(in_reach) << entity.id;
        EXPECT_EQ(steps[entity.cell] >= 0, entity.class_name != "chest") << entity.id;
    }
    expect_doors_in_narrow_passages(level);
    expect_keys_before_doors(level, starts[0].cell, bosses[0].cell);
}

TEST(Dungeon, KeepsItsPromisesOn200Seeds) {
    const Recipe recipe = example_recipe("dungeon", {.probes = {"floor"}});
    EXPECT_EQ(joined(recipe.warnings()), "");
    std::set<std::string> layouts;
    std::uint32_t retries = 0;
    constexpr std::uint32_t seeds = rounds(200, 20);
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        const Level level = checked(generate(recipe, seed));
        expect_playable_dungeon(level, 40);
        EXPECT_GE(walkable_cells(level), 600);
        EXPECT_FALSE(entities_of(level, "chest").empty());
        // Some of the floor is under blocking props.
        EXPECT_LT(walkable_cells(level) + 10, std::ranges::count(level.probes[0].cells(), 1));
        layouts.insert(drawn(level.probes[0]));
        retries += level.retries;
    }
    EXPECT_EQ(layouts.size(), seeds);
    EXPECT_LT(retries, 20);
}

TEST(Dungeon, KeepsThemAtOtherSizes) {
    for (const Size size :
         {Size{24, 24}, Size{25, 70}, Size{90, 24}, Size{32, 32}, Size{131, 128}}) {
        const Recipe recipe = example_recipe("dungeon", {.size = size});
        for (std::uint64_t seed = 0; seed < (size.area() < 5000 ? 10 : 2); ++seed) {
            SCOPED_TRACE(std::to_string(size.width) + " wide, seed " + std::to_string(seed));
            const Level level = checked(generate(recipe, seed));
            EXPECT_EQ(level.area.size(), size);
            expect_playable_dungeon(level, 15);
        }
    }
}

TEST(Dungeon, ItsParametersDoWhatTheySay) {
    const auto level_with = [](const std::string& name, const std::string& value) {
        const RecipeSettings settings{.parameters = {{name, value}}, .probes = {"floor", "room"}};
        Level level = checked(generate(example_recipe("dungeon", settings), 5));
        expect_playable_dungeon(level, 40);
        return level;
    };
    EXPECT_EQ(entities_of(level_with("locks", "3"), "key").size(), 4);
    EXPECT_LT(entities_of(level_with("monsters", "0.2"), "monster").size(),
              entities_of(level_with("monsters", "1.5"), "monster").size());
    EXPECT_LT(std::ranges::count(level_with("rooms", "0.4").probes[1].cells(), 1),
              std::ranges::count(level_with("rooms", "3").probes[1].cells(), 1));
}

TEST(Dungeon, ChangingTheLootLeavesTheWallsAlone) {
    const auto with_loot = [](const std::string& loot) {
        return example_recipe("dungeon", {.parameters = {{"loot", loot}}, .probes = {"floor"}});
    };
    const Recipe poor = with_loot("0");
    const Recipe rich = with_loot("3");
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const Level one = checked(generate(poor, seed));
        const Level other = checked(generate(rich, seed));
        EXPECT_TRUE(one.probes[0] == other.probes[0]) << seed;
        EXPECT_LT(entities_of(one, "treasure").size(), entities_of(other, "treasure").size());
    }
}

TEST(Dungeon, IsTheSameOnAnyThreads) {
    const Recipe recipe = example_recipe("dungeon");
    Threads threads(3);
    const Level alone = checked(generate(recipe, 8));
    const Level together = checked(generate(recipe, 8, {.executor = &threads}));
    EXPECT_TRUE(alone.layers == together.layers);
    EXPECT_TRUE(alone.entities == together.entities);
}

}  // namespace
}  // namespace tileloom::testing
