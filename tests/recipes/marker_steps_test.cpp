#include <set>

#include "recipes/support.hpp"

namespace tileloom::testing {
namespace {

/// Each entity as the first letter of its class.
std::string initials_drawn(const Level& level) {
    const std::size_t width = level.area.width + 1;
    std::string text = drawn(rules::Mask(level.area));
    for (const LevelEntity& entity : level.entities)
        text[entity.cell.y * width + entity.cell.x] = entity.class_name.front();
    return text;
}

TEST(PlaceStep, PutsFixedAndLatticeMarkers) {
    EXPECT_EQ(initials_drawn(level_of(R"(size: 7x3
steps:
  - place:
      - {place: start, at: [0, 1]}
      - {place: post, every: 3x2, at: [2, 0]}
    where: x + y < 7
)")),
              "..p..p.\ns......\n..p....\n");
}

TEST(PlaceStep, TurnsDrawnAndListedPatternsWithTheirMarkersAndActions) {
    for (const std::string pattern :
         {R"(pattern: "#?\n#@\n?#", legend: {"#": wall, "@": not wall})",
          R"(pattern: "#??\n#. \n?#?", legend: {"#": wall, ".": not wall})",
          "where: not wall, pattern: [{offset: [-1, 0], where: wall}, {offset: [0, 1], where: "
          "wall}]"}) {
        const Level level = level_of(R"(size: 6x6
steps:
  - {set: wall, where: border == 0}
  - {place: web, rotate: true, do: {offset: [1, 0], set: dusty}, )" +
                                         pattern + "}\n",
                                     {"dusty"});
        EXPECT_EQ(initials_drawn(level), "......\n.w..w.\n......\n......\n.w..w.\n......\n");
        EXPECT_EQ(drawn(level.probes[0]), "......\n...#..\n.#....\n....#.\n..#...\n......\n");
        EXPECT_EQ(level.entities.at(0).transform.heading, 90);
    }
}

TEST(PlaceStep, DoesAllOfItsActionsOrNone) {
    const Level level = level_of(R"(size: 6x1
tilesets: {colors: {rug: "#aa0000", mat: "#00aa00"}}
steps:
  - {set: free, where: x != 4}
  - place: table
    every: 3
    do:
      - {clear: free, paint: floor, tile: {rug: 1, mat: 0}}
      - offset: [1, 0]
        where: free
        choose: [{weight: 0, do: {marker: bench}}, {do: {marker: chair}}]
)",
                                 {"free"});
    EXPECT_EQ(initials_drawn(level), "tc....\n");
    EXPECT_EQ(drawn(level.layers.at(0)), "#.....\n");
    EXPECT_EQ(drawn(level.probes[0]), ".###.#\n");
}

TEST(PlaceStep, CountsFiringsAndFillsInMarkers) {
    const Level level = level_of(R"(size: 9
steps:
  - place: {chest: 1, none: 3}
    count: 3
    offset: [0.25, 0]
    scale: 2
    properties: {locked: true}
    record: {row: floor(y), share: 0.1}
    unique: {prize: [sword, 7, cup]}
)");
    ASSERT_EQ(level.entities.size(), 3U);
    std::set<rules::Attribute> prizes;
    for (const LevelEntity& chest : level.entities) {
        prizes.insert(chest.properties.at("prize"));
        EXPECT_EQ(chest.transform, (rules::Transform{to_vec2(chest.cell) + Vec2{0.75, 0.5}, 0, 2}));
        EXPECT_EQ(chest.properties.at("row"), rules::Attribute(std::int64_t{chest.cell.y}));
        EXPECT_EQ(chest.properties.at("share"), rules::Attribute(0.1));
        EXPECT_EQ(chest.properties.at("locked"), rules::Attribute(true));
    }
    EXPECT_EQ(prizes, (std::set<rules::Attribute>{"sword", std::int64_t{7}, "cup"}));
}

TEST(ProcessStep, ReplacesCopiesMovesAndDropsMarkers) {
    const Level level = level_of(R"(size: 5x2
steps:
  - {place: tree, where: y == 0}
  - process: tree
    where: x < 4
    rules:
      - {where: x < 2, into: shadow, offset: [0, 1], consume: false}
      - {where: x == 0, into: none, do: {set: stump}}
      - {where: x == 3, offset: [0, 1]}
      - into: {oak: x == 1, pine: x > 1}
)",
                                 {"stump"});
    EXPECT_EQ(initials_drawn(level), ".op.t\nss.t.\n");
    EXPECT_EQ(drawn(level.probes[0]), "#....\n.....\n");
    EXPECT_EQ(level.counts.back(), 6U);
}

TEST(BlockStep, LeavesEveryWalkableCellReachable) {
    const Recipe recipe = recipe_of(R"(size: 24
steps:
  - {set: walkable, where: x != 12 or y == 7}
  - {place: altar, count: 4, do: {block: walkable, footprint: 3x2, test: exact}}
  - {place: table, where: walkable, probability: 0.03}
  - {block: table, footprint: 2x1}
  - {place: {barrel: 1, crate: 1}, where: walkable, probability: 0.4}
  - block: [barrel, crate]
)");
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const Level level = checked(generate(recipe, seed));
        const rules::Mask& open = level.walkable.value();
        const Point start = open.cell_at(std::ranges::find(open.cells(), 1) - open.cells().begin());
        const Grid<int> steps = flood(open, start);
        EXPECT_EQ(std::ranges::count(steps.cells(), -1), std::ranges::count(open.cells(), 0));
        EXPECT_EQ(entities_of(level, "altar").size(), 4U);
        EXPECT_GT(level.entities.size(), 50U);
        for (const LevelEntity& prop : level.entities) EXPECT_EQ(open[prop.cell], 0);
    }
}

TEST(PlaceStep, PointsToTheListWhenUniqueValuesRunOut) {
    const auto level =
        generate(recipe_of("size: 3\nsteps:\n  - place: inn\n    unique: {sign: [bell]}\n"), 1);
    ASSERT_FALSE(level);
    EXPECT_EQ(level.error().where.line, 5U);
}

TEST(MarkerSteps, ExplainTheirMistakes) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"{place: a, pattern: x}", "row 1, column 1 of the pattern"},
        {"{place: a, pattern: '@@'}", "only one @"},
        {"{place: a, pattern: '" + std::string(65, '?') + "'}", "at most 64"},
        {"{place: a, pattern: x, legend: {xy: true}}", "is not one ASCII character"},
        {"{place: a, pattern: [{offset: [1e9, 0], where: true}]}", "from -64 to 64"},
        {"{place: a, legend: {x: true}}", "needs a drawn"},
        {"{place: a, offset: 1}", "an offset is [x, y]"},
        {"{place: {}}", "no marker type to choose from"},
        {"{place: none}", "needs the key \"do\""},
        {"{place: [{place: a}], rotate: true}", "belongs inside"},
        {"{place: a, do: {turn_by: 3}}", "does nothing without \"marker\""},
        {"{place: a, do: {paint: floor}}", "needs the key \"tile\""},
        {"{place: a, unique: {name: []}}", "no values to draw from"},
        {"{process: tree}", "changes nothing"},
        {"{process: tee, into: a}", "did you mean \"tree\""},
        {"{block: tree}", "unknown name \"walkable\""}};
    for (const auto& [step, message] : cases) {
        const std::string findings = findings_of("steps:\n  - place: tree\n  - " + step + "\n");
        EXPECT_NE(findings.find(message), std::string::npos) << step << '\n' << findings;
        EXPECT_TRUE(findings.starts_with("recipe.yaml:4:")) << findings;
    }
}

}  // namespace
}  // namespace tileloom::testing
