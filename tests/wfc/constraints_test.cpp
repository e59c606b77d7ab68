#include <gtest/gtest.h>

#include <algorithm>

#include "support/files.hpp"
#include "support/test_rules.hpp"

namespace tileloom::testing {
namespace {

/// One size is solved whole and the other in blocks.
class Constraints : public ::testing::TestWithParam<int> {
protected:
    static int side() { return GetParam(); }

    static Cells solve_with(const TestRules& rules, wfc::Constraints constraints) {
        auto solved =
            solve(rules.build(), {.size = {side(), side()}, .constraints = std::move(constraints)});
        EXPECT_TRUE(solved) << to_string(solved.error());
        EXPECT_EQ(rules.forbidden_pairs(solved->tiles, false), 0);
        return std::move(solved->tiles);
    }
};

INSTANTIATE_TEST_SUITE_P(Sizes, Constraints, ::testing::Values(60, 300));

TEST_P(Constraints, ATileOfWeightZeroAppearsOnlyWherePinned) {
    TestRules rules = slopes(4);
    rules.weights[3] = 0;
    wfc::Constraints constraints;
    for (int i = 0; i < side(); ++i) constraints.pins.push_back({{i, i * 7 % side()}, 3});
    const Cells tiles = solve_with(rules, constraints);
    for (const auto& pin : constraints.pins) EXPECT_EQ(tiles[pin.cell], 3);
    EXPECT_EQ(std::ranges::count(tiles.cells(), 3), side());
}

TEST_P(Constraints, AWeightMapSteersEachCell) {
    wfc::Constraints constraints{
        .weights = {{{0, 0, side(), 1}, {0, 0, 1}}},
        .weight_map = {Grid<std::uint32_t>({side(), side()}), {{1, 0, 0}, {0, 3, 1}}}};
    const auto table_of_cell = constraints.weight_map.table_of_cell.cells();
    for (std::size_t cell = 0; cell < table_of_cell.size(); cell += 2) table_of_cell[cell] = 1;
    const Cells tiles = solve_with(anything_goes(3), constraints);
    EXPECT_EQ(std::ranges::count(tiles.row(0), 2), side());
    for (std::size_t cell = side(); cell < table_of_cell.size(); ++cell)
        ASSERT_EQ(tiles.cells()[cell] == 0, cell % 2 == 1);
    const auto count = static_cast<double>(std::ranges::count(tiles.cells(), 1));
    EXPECT_NEAR(count / (side() * (side() - 1)), 0.375, 0.02);
}

TEST_P(Constraints, PinsHoldWhenTheirTransitionIsWiderThanAMargin) {
    TestRules rules = slopes(30);
    rules.weights[0] = 1000;
    const Cells tiles =
        solve_with(rules, {.pins = {{{side() / 3, 10}, 29}, {{side() - 1, 50}, 0}}});
    EXPECT_EQ((tiles[{side() / 3, 10}]), 29);
    EXPECT_EQ((tiles[{side() - 1, 50}]), 0);
}

TEST_P(Constraints, AllowedSetsIntersectWhereTheyOverlap) {
    const Rect wide{-5, 10, side(), 30};
    const Rect tall{20, 0, 20, side()};
    const Cells tiles = solve_with(slopes(5), {.allowed = {{wide, {3, 2}}, {tall, {3, 4}}}});
    const auto mix_in = [&](Rect area) {
        return tile_mix(tiles, 5, [&](Point p) { return area.contains(p); });
    };
    EXPECT_DOUBLE_EQ(mix_in(wide)[2] + mix_in(wide)[3], 1);
    EXPECT_DOUBLE_EQ(mix_in(tall)[3] + mix_in(tall)[4], 1);
    EXPECT_EQ(mix_in(intersection(wide, tall))[3], 1);
    EXPECT_GT(mix_in(wide)[2], 0.1);
}

TEST_P(Constraints, EachBorderHoldsItsOwnTiles) {
    wfc::Constraints constraints;
    constraints.borders[Side::up] = {0};
    constraints.borders[Side::right] = {0, 1};
    constraints.borders[Side::down] = {1, 2};
    const Cells tiles = solve_with(slopes(5), constraints);
    const int last = side() - 1;
    EXPECT_EQ(tile_mix(tiles, 5, [](Point p) { return p.y == 0; })[0], 1);
    const auto right = tile_mix(tiles, 5, [&](Point p) { return p.x == last; });
    EXPECT_DOUBLE_EQ(right[0] + right[1], 1);
    const auto bottom = tile_mix(tiles, 5, [&](Point p) { return p.y == last; });
    EXPECT_DOUBLE_EQ(bottom[1] + bottom[2], 1);
    EXPECT_GT(tile_mix(tiles, 5, [](Point p) { return p.x == 0; })[3], 0);
}

TEST_P(Constraints, WeightsOfAnAreaReplaceTheTilesOwn) {
    TestRules rules = anything_goes(3);
    rules.weights = {1, 1, 0};
    const Rect left{0, 0, side() / 2, side()};
    const Cells tiles = solve_with(rules, {.weights = {{left, {0, 1, 4}}}});
    const auto inside = tile_mix(tiles, 3, [&](Point p) { return left.contains(p); });
    const auto outside = tile_mix(tiles, 3, [&](Point p) { return !left.contains(p); });
    EXPECT_EQ(inside[0], 0);
    EXPECT_NEAR(inside[2], 0.8, 0.04);
    EXPECT_EQ(outside[2], 0);
    EXPECT_NEAR(outside[0], 0.5, 0.04);
}

TEST_P(Constraints, PinsThatClashAreProvedImpossibleAndNamed) {
    const wfc::RuleSet set = slopes(4).build();
    wfc::SolveOptions options{.size = {side(), side()},
                              .constraints = {.pins = {{{40, 9}, 0}, {{41, 9}, 3}}}};
    const wfc::SolveError error = solve(set, options).error();
    EXPECT_EQ(error.code, ErrorCode::unsatisfiable);
    for (const char* part : {"(40, 9)", "(41, 9)", "\"t0\"", "\"t3\""})
        EXPECT_TRUE(contains(to_string(error), part));

    options.constraints.pins[1].cell = {40, 9};
    EXPECT_TRUE(
        contains(to_string(solve(set, options).error()), "cell (40, 9) is allowed no tile"));
}

TEST(BadConstraints, AreRefused) {
    const std::vector<wfc::Constraints> bad{
        {.pins = {{{32, 0}, 0}}},
        {.pins = {{{0, 0}, 2}}},
        {.allowed = {{{0, 0, 1, 1}, {9}}}},
        {.weights = {{{0, 0, 1, 1}, {1}}}},
        {.weights = {{{0, 0, 1, 1}, {1, -1}}}},
        {.weight_map = {Grid<std::uint32_t>({32, 31}), {{1, 1}}}},
        {.weight_map = {Grid<std::uint32_t>({32, 32}, 1), {{1, 1}}}},
        {.weight_map = {Grid<std::uint32_t>({32, 32}), {{1}}}},
    };
    for (const auto& constraints : bad) {
        EXPECT_EQ(solve(anything_goes(2).build(), {.constraints = constraints}).error().code,
                  ErrorCode::invalid_input);
    }
}

TEST(BadConstraints, AClashIsNamedOnAMapTooLargeToSearchWhole) {
    TestRules rules = slopes(4);
    rules.weights = {1, 0, 0, 0};
    const wfc::SolveOptions options{.size = {4097, 8192},
                                    .constraints = {.pins = {{{900, 70}, 3}}}};
    const wfc::SolveError error = solve(rules.build(), options).error();
    EXPECT_EQ(error.code, ErrorCode::unsatisfiable);
    EXPECT_TRUE(contains(to_string(error), "(900, 70)"));
}

}  // namespace
}  // namespace tileloom::testing
