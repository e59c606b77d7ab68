#include <algorithm>

#include "recipes/support.hpp"
#include "support/threads.hpp"

namespace tileloom::testing {
namespace {

/// Sea, sand and grass, which touch only in that order. The step's further keys follow.
std::string shore_steered_by(const std::string& keys, const std::string& size = "24") {
    return "size: " + size + R"(
tilesets: [{colors: {sea: "#00f000", sand: "#ff0000", grass: "#0000ff", well: "#000000"}}]
steps:
  - wfc:
      sea: {neighbours: {right: [sea, sand], left: sand, down: [sea, sand], up: sand}}
      sand: {edges: dry}
      grass: {edges: dry}
      well: {edges: dry, weight: 0}
    layer: ground
)" + keys;
}

/// The first letter of each tile's name, except that the sea is '~' and an empty cell is ' '.
Grid<char> shore_letters(const Recipe& recipe, const Level& level) {
    Grid<char> letters(level.area.size());
    std::ranges::transform(level.layers[0].cells(), letters.cells().begin(), [&](auto label) {
        const std::string name = label == 0 ? " " : recipe.sprites()[label - 1].name;
        return name == "sea" ? '~' : name[0];
    });
    return letters;
}

Grid<char> shore_of(const std::string& keys, const std::string& size = "24") {
    const Recipe recipe = recipe_of(shore_steered_by(keys, size));
    const Grid<char> letters = shore_letters(recipe, checked(generate(recipe, 3)));
    for (std::int32_t y = 0; y < letters.size().height; ++y) {
        for (std::int32_t x = 0; x < letters.size().width; ++x) {
            for (const Side side : all_sides) {
                const Point next = Point{x, y} + step(side);
                if (letters[{x, y}] != '~' || !letters.bounds().contains(next)) continue;
                EXPECT_TRUE(letters[next] != 'g' && letters[next] != 'w') << x << ", " << y;
            }
        }
    }
    return letters;
}

std::int64_t letters_in(const Grid<char>& letters, Rect area, char letter) {
    std::int64_t count = 0;
    for (std::int32_t y = area.y; y < area.bottom(); ++y)
        count += std::ranges::count(letters.row(y).subspan(area.x, area.width), letter);
    return count;
}

TEST(WfcStep, TilesFitByEdgesOrByLists) {
    const Grid<char> letters = shore_of("");
    for (const char letter : {'~', 's', 'g'})
        EXPECT_GT(letters_in(letters, letters.bounds(), letter), 40);
    EXPECT_EQ(letters_in(letters, letters.bounds(), 'w'), 0);
}

TEST(WfcStep, ConditionsPinsAndBordersHold) {
    const Grid<char> letters = shore_of(R"(    only: {grass: x >= 12}
    pins: {well: x == 5 and y % 6 == 3}
    border: {up: sea, right: [sea, sand]}
)");
    EXPECT_EQ(letters_in(letters, {0, 0, 12, 24}, 'g'), 0);
    EXPECT_GT(letters_in(letters, {12, 0, 11, 24}, 'g'), 0);
    EXPECT_EQ(letters_in(letters, {23, 0, 1, 24}, 'g'), 0);
    EXPECT_EQ(letters_in(letters, {0, 0, 24, 1}, '~'), 24);
    EXPECT_EQ(letters_in(letters, {5, 0, 1, 24}, 'w'), 4);
    EXPECT_EQ(letters_in(letters, letters.bounds(), 'w'), 4);
}

TEST(WfcStep, WeightsFollowAField) {
    const Grid<char> letters = shore_of("    weights: {sea: 0, grass: x / 30}", "100");
    for (const std::int32_t x : {10, 30, 90}) {
        const auto grass = static_cast<double>(letters_in(letters, {x - 5, 0, 11, 100}, 'g'));
        EXPECT_NEAR(grass / 1100, x / (x + 30.0), 0.05);
    }
}

TEST(WfcStep, WeightsStillCountWhenEveryCellHasItsOwn) {
    const Grid<char> letters = shore_of(
        "    weights: {sea: 0, sand: random(), well: random(),\n"
        "              grass: 'random() * if(x < 50, 0, 100)'}",
        "100");
    EXPECT_EQ(letters_in(letters, {0, 0, 50, 100}, 's'), 5000);
    EXPECT_GT(letters_in(letters, {50, 0, 50, 100}, 'g'), 4600);
}

TEST(WfcStep, CellsOutsideTheMaskAreLeftAloneOrCountAsATile) {
    const std::string mask = "    where: x >= 4 and x != 10\n    weights: {sea: 0, sand: 0.01}\n";
    const Grid<char> free = shore_of(mask);
    EXPECT_EQ(letters_in(free, free.bounds(), ' '), 5 * 24);
    EXPECT_EQ(letters_in(free, {10, 0, 1, 24}, ' '), 24);
    EXPECT_GT(letters_in(free, {11, 0, 1, 24}, 'g'), 12);

    const Grid<char> island = shore_of(mask + "    outside: sea");
    for (const Rect coast : {Rect{4, 0, 1, 24}, Rect{9, 0, 3, 24}, Rect{0, 23, 24, 1}})
        EXPECT_EQ(letters_in(island, coast, 'g'), 0);
    EXPECT_GT(letters_in(island, island.bounds(), 'g'), 200);
}

TEST(WfcStep, SteeringHoldsOnAMapSolvedInBlocksWhateverTheThreads) {
    const std::string keys =
        "    where: (x + y) % 97 > 2\n    only: {grass: y % 20 < 10}\n"
        "    weights: {sea: noise(30)}";
    const Grid<char> letters = shore_of(keys, "270");
    for (std::int32_t y = 0; y < 270; ++y) {
        EXPECT_EQ(letters_in(letters, {0, y, 270, 1}, 'g') > 0, y % 20 < 10);
        for (std::int32_t x = 0; x < 270; ++x)
            ASSERT_EQ((letters[{x, y}] == ' '), (x + y) % 97 <= 2);
    }
    Threads threads(3);
    const Recipe recipe = recipe_of(shore_steered_by(keys, "270"));
    EXPECT_TRUE(shore_letters(recipe, checked(generate(recipe, 3, {.executor = &threads}))) ==
                letters);
}

TEST(WfcStep, DrawnBlocksJoinUpAndTheirTagsFeedLaterSteps) {
    const Level level = level_of(R"(size: 33x29
steps:
  - wfc:
      rock: {drawing: ["###", "###", "###"]}
      hall: {drawing: ["#.#", "#.#", "#.#"], turn: true}
      bend: {drawing: ["#.#", "#..", "###"], turn: true, marker: lamp}
    scale: 3
    offset: [1, 2]
    legend: {"#": rock, ".": floor}
    outside: rock
  - {set: odd, where: "floor and at(floor, 1, 0) + at(floor, -1, 0) + at(floor, 0, 1) + at(floor, 0, -1) != 2"}
)",
                                 {"floor", "odd", "not (floor or rock)"});
    EXPECT_GT(std::ranges::count(level.probes[0].cells(), 1), 60);
    EXPECT_EQ(std::ranges::count(level.probes[1].cells(), 1), 0);
    EXPECT_EQ(std::ranges::count(level.probes[2].cells(), 1), 33 * 29 - 30 * 27);
    EXPECT_GE(level.entities.size(), 4);
    for (const LevelEntity& lamp : level.entities)
        EXPECT_EQ(wrapped(lamp.cell, {3, 3}), (Point{2, 0}));
}

TEST(WfcStep, EdgesReadClockwiseAndListsTurnWithTheirTiles) {
    const std::string start =
        "size: 2\nretries: 0\nsteps:\n  - pins: {quarter 0: x + y == 0}\n"
        "    tags: {a: quarter 1, b: quarter 2, c: quarter 3}\n    wfc:\n";
    for (const std::string tile :
         {"      quarter: {turn: true, edges: [top, out in, in out, side]}",
          "      quarter: {turn: true, drawing: q, edges: [a b, c d, e f, g h], neighbours: "
          "{right: quarter 1}}\n"
          "    legend: {q: ring}"}) {
        const Level level = level_of(start + tile, {"a", "b", "c"});
        EXPECT_EQ(drawn(level.probes[0]) + drawn(level.probes[1]) + drawn(level.probes[2]),
                  ".#\n..\n..\n.#\n..\n#.\n");
    }
}

TEST(WfcStep, ARuleFileKeepsItsNeighboursAndGivesItsTypesAsTags) {
    const MemoryFiles files{{"rules.js", R"(export const definition = {tiles: [
        {name: 'low', type: 'wet', edges: ['A', 'A', 'A', 'A']},
        {name: 'step', type: 'wet', edges: ['A', 'AB', 'B', 'BA']},
        {name: 'high', type: 'dry', edges: ['B', 'B', 'B', 'B']}]};)"}};
    const Recipe recipe = recipe_of(R"(size: 3x4
steps:
  - {wfc: rules.js, layer: ground, where: x > 0, pins: {step: x == 1 and y == 1}, tags: [wet, dry]}
)",
                                    {.probes = {"wet", "dry"}}, files);
    const Level level = checked(generate(recipe, 1));
    EXPECT_EQ(drawn(level.probes[0]), ".##\n.##\n...\n...\n");
    EXPECT_EQ(drawn(level.probes[1]), "...\n...\n.##\n.##\n");
    EXPECT_EQ((recipe.sprites()[level.layers[0][{2, 1}] - 1].name), "step");
}

TEST(WfcStep, SteeringWithNoSolutionIsRetried) {
    const auto clash =
        generate(recipe_of(shore_steered_by("    pins: {sea: x == 3, well: x == 4}")), 1);
    EXPECT_EQ(clash.error().code, ErrorCode::budget_exhausted);

    const Recipe sometimes =
        recipe_of(shore_steered_by("    pins: {sea: x == 3 and chance(0.02), well: x == 4}"));
    std::uint32_t retries = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed)
        retries += checked(generate(sometimes, seed)).retries;
    EXPECT_GT(retries, 0);
}

TEST(WfcStep, FaultsAreNamed) {
    const auto says = [](const std::string& text, const std::string& words) {
        EXPECT_TRUE(contains(findings_of(text), words)) << findings_of(text);
    };
    says(shore_steered_by("    outside: gras"), R"(did you mean "grass")");
    says("steps: [{wfc: {a: {edges: [x, y]}}}]", "four edges");
    says("steps: [{wfc: {a: {drawing: [.., ..]}}}]", "is 2x2, but");
    says("steps: [{wfc: {a: {edges: [x, y, x, z]}}}]", R"(nothing fits to the right of tile "a")");
    says("steps: [{wfc: {}}]", "no tiles");
    says("steps: [{wfc: lost.xml}]", "recipe.yaml:2:15");
}

}  // namespace
}  // namespace tileloom::testing
