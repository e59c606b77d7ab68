#include "recipes/support.hpp"

namespace tileloom::testing {
namespace {

/// The tag `floor` after these steps, on one row that starts as "#.##..###".
std::string row_after(const std::string& steps) {
    const std::string start =
        "size: 9x1\nsteps:\n  - {set: floor, where: x == 0 or x == 2 or x == 3 or x >= 6}\n";
    return drawn(level_of(start + steps, {"floor"}).probes[0]);
}

std::vector<float> distances_with(const std::string& keys) {
    const Level level = level_of(
        "size: 3x2\nsteps:\n  - {pick: well, min: x + y}\n  - {distance: far, from: well, " + keys +
            "}\n",
        {"far"});
    return {level.probes[0].cells().begin(), level.probes[0].cells().end()};
}

TEST(RegionSteps, AnAutomatonFollowsItsKeys) {
    EXPECT_EQ(row_after("  - {automaton: floor, rule: B2/S1, rounds: 1}\n"), ".###..#.#\n");
    EXPECT_EQ(row_after("  - {automaton: floor, rule: B2/S1, rounds: 1, in_place: true}\n"),
              "..##..#..\n");
    EXPECT_EQ(row_after("  - {automaton: floor, rule: B/S8, rounds: 1, outside: true}\n"),
              ".......##\n");
    EXPECT_EQ(row_after("  - {automaton: floor, fill: 1, rounds: 0, where: x < 5}\n"),
              "#####.###\n");
}

TEST(RegionSteps, AnInfiniteValueFailsOnlyInCellsThatCount) {
    const std::string start =
        "size: 9x3\nsteps:\n  - {set: floor, where: x == 1 or x == 8}\n"
        "  - {place: town, where: floor and y == 1}\n";
    for (const std::string step : {"pick: well, max: 10 ^ (50 - 50 * x), where",
                                   "automaton: cave, fill: 10 ^ (50 - 50 * x), where",
                                   "join: floor, cost: 10 ^ (50 - 50 * x), where",
                                   "scatter: tree, density: 10 ^ (50 - 50 * x), where",
                                   "scatter: tree, best: 10 ^ (50 - 50 * x), where",
                                   "roads: road, between: town, cost: 10 ^ (50 - 50 * x), over"}) {
        const auto runs = [&](const char* cells) {
            std::string text = start;
            text.append("  - {").append(step).append(": ").append(cells).append("}\n");
            return generate(recipe_of(text), 1).has_value();
        };
        EXPECT_TRUE(runs("x > 0")) << step;
        EXPECT_FALSE(runs("true")) << step;
    }
}

TEST(RegionSteps, PruneAndJoinFollowTheirKeys) {
    EXPECT_EQ(row_after("  - {prune: floor, smaller_than: 2}\n"), "..##..###\n");
    EXPECT_EQ(row_after("  - {prune: floor, without: x == 3}\n"), "..##.....\n");
    EXPECT_EQ(row_after("  - {prune: floor, keep_largest: true}\n"), "......###\n");
    EXPECT_EQ(row_after("  - {prune: floor, smaller_than: 2, holes: true}\n"), "####..###\n");
    EXPECT_EQ(row_after("  - {join: floor, tag: dug}\n  - {clear: floor, where: not dug}\n"),
              ".#..##...\n");
}

TEST(RegionSteps, DistancesAreMeasuredFromMarkers) {
    EXPECT_EQ(distances_with("over: x != 1 or y == 1"), (std::vector<float>{0, 65535, 4, 1, 2, 3}));
    EXPECT_EQ(distances_with("limit: 1, unreached: -1"), (std::vector<float>{0, 1, -1, 1, -1, -1}));
    EXPECT_EQ(distances_with("straight: true, limit: 2"),
              (std::vector<float>{0, 1, 2, 1, 1.41421356F, 3}));
}

TEST(RegionSteps, PicksBecomeEntities) {
    const Level level = level_of(
        "size: 9x1\nsteps:\n"
        "  - {pick: chest, max: x, count: 9, apart: 4, optional: true, properties: {gold: 5}}\n");
    ASSERT_EQ(level.entities.size(), 3);
    EXPECT_EQ(level.entities[1].cell, (Point{4, 0}));
    EXPECT_EQ(level.entities[1].properties.at("gold"), rules::Attribute(std::int64_t{5}));
}

TEST(RegionSteps, ALockedCaveIsPlayedKeyByKey) {
    const Recipe recipe = recipe_of(R"(size: 48x36
steps:
  - {automaton: walkable, fill: 0.53, rounds: 5, where: border > 0}
  - {prune: walkable, smaller_than: 6}
  - {join: walkable, where: border > 0, cost: 1 + 9 * noise(4), loops: 0.1}
  - {pick: start, where: walkable, min: x}
  - {pick: boss, where: walkable, max: 'walk(start, walkable)'}
  - {lock: door, from: start, to: boss, over: walkable, count: 2, properties: {metal: iron}}
)");
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        SCOPED_TRACE(seed);
        const Level level = checked(generate(recipe, seed));
        const auto lock_of = [](const LevelEntity& entity) {
            return std::get<std::int64_t>(entity.properties.at("lock"));
        };
        ASSERT_EQ(entities_of(level, "key").size(), 2);
        for (std::int64_t opened = 0; opened <= 2; ++opened) {
            rules::Mask open = level.walkable->copy();
            for (const LevelEntity& door : entities_of(level, "door")) {
                if (lock_of(door) > opened) open[door.cell] = 0;
            }
            const Grid<int> steps = flood(open, entities_of(level, "start").at(0).cell);
            EXPECT_EQ(steps[entities_of(level, "boss").at(0).cell] >= 0, opened == 2);
            for (const LevelEntity& key : entities_of(level, "key")) {
                EXPECT_EQ(steps[key.cell] >= 0, lock_of(key) <= opened + 1);
                EXPECT_EQ(key.properties.at("metal"), rules::Attribute("iron"));
            }
        }
    }
}

TEST(RegionSteps, AStepThatCannotSucceedIsNamed) {
    const auto level = generate(recipe_of("size: 3x1\nsteps:\n  - {set: floor, where: x != 1}\n  - "
                                          "{join: floor, where: false}\n"),
                                1);
    ASSERT_FALSE(level);
    EXPECT_EQ(level.error().code, ErrorCode::budget_exhausted);
    EXPECT_EQ(level.error().where.line, 5);
}

TEST(RegionSteps, MistakesAreFoundWithoutGenerating) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"automaton: a, rule: B9/S", "is not an automaton's rule"},
        {"distance: d, from: floor, straight: true", "needs a limit"},
        {"distance: d, from: floor, straight: true, limit: 3, over: floor", "crosses every cell"},
        {"prune: floor", "does not say which regions go"},
        {"join: floor, width: 17", "not \"17\""},
        {"pick: p, max: x, min: y", "not both"},
        {"lock: key, from: start, to: start, over: floor", "different marker types"},
        {"lock: door, from: start, to: start, over: floor, properties: {lock: 1}",
         "this step itself"}};
    for (const auto& [keys, cause] : cases) {
        const std::string findings =
            findings_of("steps:\n  - set: floor\n  - pick: start\n  - {" + keys + "}\n");
        EXPECT_NE(findings.find("recipe.yaml:5:"), std::string::npos) << findings;
        EXPECT_NE(findings.find(cause), std::string::npos) << findings;
    }
}

}  // namespace
}  // namespace tileloom::testing
