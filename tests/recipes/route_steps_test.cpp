#include <set>

#include "support.hpp"

namespace tileloom::testing {
namespace {

TEST(RouteSteps, ScatterGivesItsMarkersTheirTagsPropertiesAndScale) {
    const Level level = level_of(R"(
size: 20x10
steps:
  - {scatter: well, where: x == 0 and y == 0}
  - scatter: tree
    where: y == 0
    clear_of: well
    clearance: 4
    scale: [1, 2]
    tags: old
    properties: {wood: 3}
require: count(tagged(old)) == 15
)");
    const auto trees = entities_of(level, "tree");
    ASSERT_EQ(trees.size(), 15U);
    EXPECT_EQ(trees.front().cell, (Point{5, 0}));
    std::set<double> scales;
    for (const LevelEntity& tree : trees) {
        EXPECT_EQ(tree.properties.at("wood"), rules::Attribute(std::int64_t{3}));
        EXPECT_NEAR(tree.transform.scale, 1.5, 0.5);
        scales.insert(tree.transform.scale);
    }
    EXPECT_GT(scales.size(), 10U);
}

TEST(RouteSteps, ARoadBridgesARiverOnItsWayToTheSea) {
    const Level level = level_of(R"(
size: 7x5
steps:
  - {scatter: spring, grid: 8, where: x == 3, best: -y}
  - {rivers: river, from: spring, down: -y, to: y == 4, meander: 0, mouth: delta}
  - {scatter: village, where: y == 2 and x % 6 == 0}
  - {roads: road, between: village, over: y < 4, bridges: {over: river}}
)",
                                 {"river", "delta", "road", "bridge_across", "bridge_down"});
    EXPECT_EQ(drawn(level.probes[0]), "...#...\n...#...\n...#...\n...#...\n.......\n");
    EXPECT_EQ(drawn(level.probes[1]), ".......\n.......\n.......\n.......\n...#...\n");
    EXPECT_EQ(drawn(level.probes[2]), ".......\n.......\n#######\n.......\n.......\n");
    EXPECT_EQ(drawn(level.probes[3]), ".......\n.......\n...#...\n.......\n.......\n");
    EXPECT_EQ(drawn(level.probes[4]).find('#'), std::string::npos);
}

TEST(RouteSteps, RoadsThatCannotJoinNameTheirLineUnlessTheyHaveAReach) {
    const std::string text = R"(size: 7x1
steps:
  - {scatter: village, where: x % 6 == 0}
  - {roads: road, between: village, over: x != 3)";
    const auto level = generate(recipe_of(text + "}"), 1);
    ASSERT_FALSE(level);
    EXPECT_EQ(level.error().code, ErrorCode::budget_exhausted);
    EXPECT_EQ(level.error().where.line, 5U);
    EXPECT_EQ(drawn(level_of(text + ", reach: 12}", {"road"}).probes[0]), ".......\n");
}

TEST(RouteSteps, KeysThatDisagreeAreFoundWithoutGenerating) {
    for (const auto& [step, message] : std::vector<std::pair<std::string, std::string>>{
             {"{scatter: b, radius: [2, 1]}", "lower end first"},
             {"{scatter: b, scale: [1, 2, 3]}", "two numbers"},
             {"{scatter: b, radius: 200, scale: 2}", "at most 256"},
             {"{scatter: b, spacing: 40, grid: 2}", "a quarter"},
             {"{scatter: b, clearance: 2}", "does nothing"},
             {"{roads: r, between: a, reach: 20, by_group: true}", "cannot join groups"},
             {"{roads: r, between: a, bridges: {over: x > 1, across: b, down: b}}", "direction"}}) {
        const std::string findings = findings_of("steps:\n  - scatter: a\n  - " + step);
        EXPECT_NE(findings.find(message), std::string::npos) << findings;
        EXPECT_NE(findings.find("recipe.yaml:4:"), std::string::npos) << findings;
    }
}

}  // namespace
}  // namespace tileloom::testing
