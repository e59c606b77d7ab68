#include <algorithm>

#include <tileloom/core/cells_in.hpp>

#include "recipes/support.hpp"

namespace tileloom::testing {
namespace {

constexpr const char* loose_tiles = R"(size: 30x20
tilesets: {colors: {floor: "#ccc", wall: "#333", chest: "#fc0", left: "#f00", right: "#00f"}}
steps:
  - wfc:
      floor: {edges: any}
      wall: {edges: any, weight: 1.5}
      chest: {edges: any}
      left: {edges: any, weight: 0}
      right: {edges: any, weight: 0}
    layer: ground
    tags: {walkable: floor, loot: chest, head: left, foot: right}
)";

std::int64_t cells_set(const rules::Raster<float>& probe) {
    return std::ranges::count(drawn(probe), '#');
}

TEST(SolverGoals, CountsAndConnectionHoldTogether) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const Level level = level_of(std::string(loose_tiles) + R"(    count: {chest: 3}
    connected: walkable
    path: {through: [[0, 0], [29, 19]]})",
                                     {"loot"}, seed);
        EXPECT_EQ(cells_set(level.probes[0]), 3);
        const Grid<int> steps = flood(*level.walkable, {0, 0});
        EXPECT_GT((steps[{29, 19}]), 0);
        for (const Point cell : CellsIn(steps.size()))
            EXPECT_EQ(steps[cell] >= 0, (*level.walkable)[cell] != 0);
    }
}

TEST(SolverGoals, APropCountsOnce) {
    const Level level =
        level_of(std::string(loose_tiles) + R"(    props: {bed: {rows: [left right]}}
    count: {bed: 4})",
                 {"head", "foot"});
    EXPECT_EQ(cells_set(level.probes[0]), 4);
    EXPECT_EQ(cells_set(level.probes[1]), 4);
    for (const Point cell : CellsIn(Size{29, 20}))
        EXPECT_EQ(level.probes[0][cell], (level.probes[1][cell + Point{1, 0}]));
}

TEST(SolverGoals, AFailureNamesTheGoal) {
    const auto level = generate(recipe_of(std::string(loose_tiles) + "    count: {chest: 601}"), 1);
    ASSERT_FALSE(level);
    EXPECT_EQ(level.error().code, ErrorCode::unsatisfiable);
    EXPECT_TRUE(contains(to_string(level.error()), "\"chest\" must be at least 601"));
}

TEST(SolverGoals, SlipsAreFoundBeforeGenerating) {
    for (const auto& [keys, finding] :
         {std::pair("count: {chets: 1}", "chest"),
          {"count: {chest: {least: 3, most: 2}}", "the least is above the most"},
          {"path: {through: [[1, 1]]}", "two cells"},
          {"props: {bed: {rows: [left right, left]}}", "row 2 has 1"},
          {"props: {wall: {rows: [left]}}", "name of a tile already"},
          {"connected: walkable\nendless: true", "finite map"},
          {"patterns: {samples: [\"floor door\"]}", "\"door\" in row 1 is not a tile"}})
        EXPECT_TRUE(contains(findings_of(std::string(loose_tiles) + "    " + keys), finding));
}

}  // namespace
}  // namespace tileloom::testing
