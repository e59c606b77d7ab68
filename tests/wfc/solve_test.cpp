#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "search/cell_queue.hpp"
#include "support/test_rules.hpp"

namespace tileloom::testing {
namespace {

TEST(Solve, EveryPairOfNeighboursFitsAtAnyShape) {
    for (const TestRules& rules : {caves(), slopes(6), contours(), corners(3)}) {
        const wfc::RuleSet set = rules.build();
        for (const Size size :
             {Size{1, 1}, {1, 7}, {7, 1}, {2, 2}, {3, 2}, {25, 25}, {61, 17}, {3, 900}}) {
            for (std::uint64_t seed = 0; seed < 12; ++seed) {
                SCOPED_TRACE(::testing::Message()
                             << size.width << "x" << size.height << " seed " << seed);
                const bool wrap = seed % 2 == 0;
                const auto order =
                    seed % 3 == 0 ? wfc::Order::scanline : wfc::Order::fewest_options;
                const auto solved = solve(set, {size, seed, wrap, order});
                ASSERT_TRUE(solved) << to_string(solved.error());
                ASSERT_EQ(solved->tiles.size(), size);
                EXPECT_EQ(rules.forbidden_pairs(solved->tiles, wrap), 0);
            }
        }
    }
}

TEST(Solve, EdgesMeetOnlyWhenAsked) {
    const TestRules rules = caves();
    const auto solved = solve(rules.build(), {.size = {40, 40}, .wrap = false});
    EXPECT_GT(rules.forbidden_pairs(solved->tiles, true), 0);
}

TEST(Solve, ATileWithADeadSideStandsOnlyOnThatEdge) {
    TestRules rules = anything_goes(2);
    rules.fits_right = [](int left, int) { return left != 1; };
    const auto solved = solve(rules.build(), {.size = {9, 40}});
    EXPECT_EQ(rules.forbidden_pairs(solved->tiles, false), 0);
    EXPECT_GT(std::ranges::count(solved->tiles.cells(), 1), 0);
}

TEST(Solve, PicksFollowTheWeights) {
    TestRules rules = anything_goes(4);
    rules.weights = {1e300, 3e300, 0, 6e300};
    const auto mix = tile_mix(solve(rules.build(), {.size = {200, 200}})->tiles, 4);
    EXPECT_NEAR(mix[0], 0.1, 0.01);
    EXPECT_NEAR(mix[1], 0.3, 0.01);
    EXPECT_EQ(mix[2], 0);
}

TEST(Solve, ATinyWeightIsStillUsedWhereNothingElseFits) {
    TestRules rules = colouring(2);
    rules.weights = {1e-200, 1};
    EXPECT_TRUE(solve(rules.build(), {}));
    rules.weights = {0, 1};
    EXPECT_EQ(solve(rules.build(), {}).error().code, ErrorCode::unsatisfiable);
}

TEST(Solve, TakesTheLargestRuleSet) {
    const auto face = [](std::size_t tile, int side) {
        return static_cast<wfc::Face>(tile >> (4 * side) & 15);
    };
    wfc::RuleSetSettings settings;
    for (std::size_t tile = 0; tile < wfc::max_tiles; ++tile) {
        settings.tiles.push_back(
            {.faces = {{face(tile, 0), face(tile, 1), face(tile, 2), face(tile, 3)}}});
    }
    for (wfc::Face colour = 0; colour < 16; ++colour) {
        settings.fits.push_back({colour, Side::right, colour});
        settings.fits.push_back({colour, Side::up, colour});
    }
    const auto solved = solve(*wfc::RuleSet::create(settings), {.size = {40, 40}, .wrap = true});
    ASSERT_TRUE(solved);
    EXPECT_GT(std::ranges::max(solved->tiles.cells()), 65'000);
    EXPECT_EQ(count_forbidden_pairs(
                  solved->tiles, true, [&](int a, int b) { return face(a, 1) == face(b, 3); },
                  [&](int a, int b) { return face(a, 2) == face(b, 0); }),
              0);

    settings.tiles.emplace_back();
    EXPECT_FALSE(wfc::RuleSet::create(settings));
}

TEST(Solve, RefusesBadArguments) {
    EXPECT_FALSE(wfc::RuleSet::create({}));
    EXPECT_FALSE(wfc::RuleSet::create({.tiles = {{.weight = -1}}}));
    EXPECT_FALSE(wfc::RuleSet::create({.tiles = {{.weight = NAN}}}));

    const wfc::RuleSet set = caves().build();
    const std::vector<wfc::SolveOptions> bad{{.size = {0, 5}},      {.size = {5, -1}},
                                             {.size = {65'537, 1}}, {.size = {20'000, 20'000}},
                                             {.effort = 0},         {.start = Point{32, 0}}};
    for (const auto& options : bad)
        EXPECT_EQ(solve(set, options).error().code, ErrorCode::invalid_input);
}

TEST(Solve, ReportsProgressAndStopsWhenAsked) {
    const wfc::RuleSet set = caves().build();
    for (const int side : {200, 600}) {
        std::vector<double> shares;
        Job job{.progress = [&](std::string_view, double done) { shares.push_back(done); }};
        ASSERT_TRUE(solve(set, {.size = {side, side}}, job));
        ASSERT_GT(shares.size(), 3U);
        EXPECT_TRUE(std::ranges::is_sorted(shares));
        EXPECT_GT(shares.back(), 0.7);

        std::stop_source stop;
        int calls = 0;
        job = {.progress = [&](std::string_view, double) { ++calls, stop.request_stop(); },
               .stop = stop.get_token()};
        EXPECT_EQ(solve(set, {.size = {side, side}}, job).error().code, ErrorCode::cancelled);
        EXPECT_EQ(calls, 1);
    }
}

TEST(RuleSet, AFitHoldsFromBothTiles) {
    const auto set = wfc::RuleSet::create(
        {.tiles = {{}, {}, {}}, .fits = {{0, Side::left, 2}, {0, Side::left, 1}}});
    EXPECT_TRUE(set->fits(2, Side::right, 0));
    EXPECT_FALSE(set->fits(0, Side::right, 2));
    EXPECT_EQ(set->neighbours(0, Side::left), (std::vector<wfc::TileIndex>{1, 2}));
}

TEST(Solve, TheFirstCellMovesWithTheSeed) {
    // The first pick decides a whole chequerboard, and is nearly always the heavy tile.
    TestRules rules = colouring(2);
    rules.weights = {1e-6, 1};
    const wfc::RuleSet set = rules.build();
    int heavy_corners = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed)
        heavy_corners += solve(set, {{6, 6}, seed})->tiles.cells()[0];
    EXPECT_NEAR(heavy_corners, 50, 20);
}

TEST(CellQueue, DrawsAmongTheNarrowedCellsWithTheFewestOptions) {
    std::set<std::vector<wfc::CellIndex>> orders;
    for (const std::uint32_t random : {0U, 1U << 30, 1U << 31, UINT32_MAX}) {
        wfc::CellQueue cell_queue;
        cell_queue.reset(10, wfc::Order::fewest_options);
        for (const auto& [cell, options] :
             {std::pair{9U, 6U}, {7U, 5U}, {2U, 3U}, {4U, 3U}, {7U, 2U}})
            cell_queue.note(cell, options);
        std::vector<wfc::CellIndex> order;
        while (order.size() < 5) cell_queue.note(order.emplace_back(cell_queue.take(random)), 1);
        orders.insert(order);
    }
    EXPECT_EQ(orders, (std::set<std::vector<wfc::CellIndex>>{{7, 2, 4, 9, 0}, {7, 4, 2, 9, 0}}));
}

}  // namespace
}  // namespace tileloom::testing
