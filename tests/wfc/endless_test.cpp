#include <gtest/gtest.h>

#include <algorithm>
#include <stop_token>
#include <vector>

#include <tileloom/core/random.hpp>
#include <tileloom/wfc/endless.hpp>

#include "support/files.hpp"
#include "support/test_rules.hpp"

namespace tileloom::testing {
namespace {

using wfc::EndlessSolver;

Cells window_of(const wfc::RuleSet& rules, Rect window, wfc::EndlessOptions options = {}) {
    return EndlessSolver::create(rules, std::move(options))->solve(window)->tiles;
}

Rect random_part_of(Rect whole, Random& random) {
    const Point from{static_cast<int>(random.below(whole.width)),
                     static_cast<int>(random.below(whole.height))};
    return Rect::at(whole.origin() + from,
                    {1 + static_cast<int>(random.below(whole.width - from.x)),
                     1 + static_cast<int>(random.below(whole.height - from.y))});
}

TEST(Endless, AWindowAloneHoldsWhatALargerOneHasThere) {
    constexpr int far = wfc::max_endless_coordinate;
    Random random(1);
    for (const TestRules& rules : {caves(), contours(), colouring(3), dominoes(), corners(5)}) {
        const wfc::RuleSet set = rules.build();
        for (const Point at : {Point{-45, -30},
                               {1'000'000'007, -1'000'000'000},
                               {-far, far - 60},
                               {far - 90, -far}}) {
            SCOPED_TRACE(::testing::Message() << rules.size() << " tiles at " << at.x);
            const Rect whole = Rect::at(at, {90, 60});
            const auto large = EndlessSolver::create(set, {.seed = 5})->solve(whole);
            ASSERT_TRUE(large) << to_string(large.error());
            EXPECT_EQ(rules.forbidden_pairs(large->tiles, false), 0);
            EXPECT_EQ(large->unsolved_blocks, 0U);
            for (int count = 0; count < 3; ++count) {
                const Rect part = random_part_of(whole, random);
                EXPECT_EQ(window_of(set, part, {.seed = 5}),
                          part_of(large->tiles, Rect::at(part.origin() - at, part.size())));
            }
        }
    }
}

TEST(Endless, SeedsAndPlacesDiffer) {
    const wfc::RuleSet set = caves().build();
    const Cells home = window_of(set, {0, 0, 32, 32});
    EXPECT_NE(home, window_of(set, {0, 0, 32, 32}, {.seed = 1}));
    for (const Point at : {Point{32, 0}, {0, 32}, {-32, -32}, {1 << 30, 0}, {0, 1 << 21}})
        EXPECT_NE(home, window_of(set, Rect::at(at, {32, 32})));
}

// A change to any of these changes users' worlds, and needs a new generator version.
TEST(Endless, WindowsKeepTheirHashesOnAnyNumberOfThreads) {
    const std::vector<std::pair<TestRules, std::uint64_t>> scenes{{caves(), 0x9032177b2e6add5f},
                                                                  {contours(), 0xf61f987be46f82d3},
                                                                  {dominoes(), 0x514d7931a3eea0e9}};
    for (const auto& [rules, hash] : scenes) {
        const wfc::RuleSet set = rules.build();
        for (const std::size_t count : {1, 2, 7}) {
            Threads threads(count);
            const auto window = EndlessSolver::create(set, {.seed = 9})
                                    ->solve({-500, 999'999'990, 550, 70}, {.executor = &threads});
            EXPECT_EQ(hash_of(window->tiles), hash) << std::hex << hash_of(window->tiles);
        }
    }
}

TEST(Endless, ThreadsShareASolverWhateverItsCacheHolds) {
    const wfc::RuleSet set = contours().build();
    const Rect whole{-50, -50, 100, 100};
    const Cells truth = window_of(set, whole);
    for (const std::size_t cached : {std::size_t{0}, std::size_t{1}, std::size_t{5}, SIZE_MAX}) {
        const EndlessSolver solver = *EndlessSolver::create(set, {.cached_chunks = cached});
        Threads(4).run(4, [&](std::size_t thread) {
            Random random(thread);
            for (int count = 0; count < 5; ++count) {
                const Rect part = random_part_of(whole, random);
                EXPECT_EQ(solver.solve(part)->tiles,
                          part_of(truth, Rect::at(part.origin() - whole.origin(), part.size())));
            }
        });
    }
}

TEST(Endless, NoRowOrColumnOfTheChunksShowsASeam) {
    const wfc::RuleSet set = caves().build();
    const auto free = tile_mix(solve(set, {{256, 256}, 1, true})->tiles, 16);
    const Cells tiles = window_of(set, {-256, -256, 512, 512});
    // A line of background would be over 0.5 away. Those along the middle of a piece, where its
    // search ends, are the furthest.
    for (int line = 0; line < 32; ++line) {
        const auto row = tile_mix(tiles, 16, [&](Point cell) { return cell.y % 32 == line; });
        const auto column = tile_mix(tiles, 16, [&](Point cell) { return cell.x % 32 == line; });
        EXPECT_LT(total_variation(row, free), 0.12) << line;
        EXPECT_LT(total_variation(column, free), 0.12) << line;
    }
}

/// Counts work by the areas that the solver asks about, which are those that it solves.
class EndlessWork : public ::testing::Test {
protected:
    EndlessSolver counting(std::size_t cached_chunks = 1024) {
        const auto count = [this](Rect area) {
            cells_ += area.size().area();
            return wfc::Constraints{};
        };
        return *EndlessSolver::create(rules_, {.steer = count, .cached_chunks = cached_chunks});
    }

    double cost_of(const EndlessSolver& solver, Rect window) {
        cells_ = 0;
        EXPECT_TRUE(solver.solve(window));
        return static_cast<double>(cells_);
    }

private:
    wfc::RuleSet rules_ = anything_goes(2).build();
    std::int64_t cells_ = 0;
};

TEST_F(EndlessWork, AChunkCostsLittleMoreThanItsShareOfALargeWindow) {
    const double share = cost_of(counting(), {0, 0, 512, 512}) / 256;
    EXPECT_LT(cost_of(counting(), {64, -32, 32, 32}), 2.1 * share);
    EXPECT_LT(cost_of(counting(), {7, 9, 32, 32}), 6 * share);
    for (const Side side : all_sides) {
        const EndlessSolver solver = counting();
        cost_of(solver, {0, 0, 32, 32});
        EXPECT_LT(cost_of(solver, {32 * step(side).x, 32 * step(side).y, 32, 32}), 1.5 * share);
    }
}

TEST_F(EndlessWork, TheCacheKeepsTheLastChunksAndDropsOlderOnes) {
    const EndlessSolver solver = counting(8);
    const double cold = cost_of(solver, {0, 0, 32, 32});
    EXPECT_EQ(cost_of(solver, {0, 0, 32, 32}), 0);
    cost_of(solver, {32, 0, 320, 32});
    EXPECT_EQ(cost_of(solver, {288, 0, 64, 32}), 0);
    EXPECT_EQ(cost_of(solver, {0, 0, 32, 32}), cold);
}

/// Sea to the west of x = -20, and a peak every 23 cells of the land, which never is sea.
Result<wfc::Constraints> sea_and_peaks(Rect area) {
    wfc::Constraints constraints{.allowed = {{{-1'000'000, -1'000'000, 999'980, 2'000'000}, {0}}}};
    constraints.weight_map = {Grid<std::uint32_t>(area.size()), {{1, 1, 1, 0}, {0, 1, 1, 0}}};
    for (Point cell = area.origin(); cell.y < area.bottom(); ++cell.y) {
        for (cell.x = area.x; cell.x < area.right(); ++cell.x) {
            constraints.weight_map.table_of_cell[cell - area.origin()] = cell.x >= -20 ? 1 : 0;
            if (cell.x >= 0 && cell.x % 23 == 0 && cell.y % 23 == 0)
                constraints.pins.push_back({cell, 3});
        }
    }
    return constraints;
}

TEST(Endless, SteeringHoldsInEveryCellAndEveryWindow) {
    const TestRules rules = slopes(4);
    const wfc::RuleSet set = rules.build();
    const Rect whole{-70, -50, 190, 120};
    const auto large = EndlessSolver::create(set, {.steer = sea_and_peaks})->solve(whole);
    ASSERT_TRUE(large) << to_string(large.error());
    EXPECT_EQ(rules.forbidden_pairs(large->tiles, false), 0);
    EXPECT_FALSE(large->unmet);
    int wrong = 0;
    for (Point cell = whole.origin(); cell.y < whole.bottom(); ++cell.y) {
        for (cell.x = whole.x; cell.x < whole.right(); ++cell.x) {
            const int tile = large->tiles[cell - whole.origin()];
            wrong += static_cast<int>((tile == 0) != (cell.x < -20));
            wrong += static_cast<int>((tile == 3) !=
                                      (cell.x >= 0 && cell.x % 23 == 0 && cell.y % 23 == 0));
        }
    }
    EXPECT_EQ(wrong, 0);
    EXPECT_EQ(window_of(set, {-25, -3, 40, 9}, {.steer = sea_and_peaks}),
              part_of(large->tiles, {45, 47, 40, 9}));
}

TEST(Endless, SteeringThatSaysNothingChangesNothingAndIsAskedOnlyWithinReach) {
    const wfc::RuleSet set = corners(5).build();
    for (const Point cell : {Point{0, 0}, {31, 31}}) {
        constexpr int reach = wfc::endless_reach;
        const auto steer = [&](Rect area) {
            EXPECT_EQ(
                intersection(area, {cell.x - reach, cell.y - reach, 2 * reach + 1, 2 * reach + 1}),
                area);
            return wfc::Constraints{.pins = {{{INT32_MIN, INT32_MAX}, 1}}};
        };
        EXPECT_EQ(window_of(set, Rect::at(cell, {1, 1}), {.steer = steer}),
                  window_of(set, Rect::at(cell, {1, 1})));
    }
}

TEST(Endless, ConstraintsThatClashLeaveAValidMapAndAreReportedOnlyThere) {
    const TestRules rules = slopes(4);
    for (const Point cell : {Point{0, 0}, {31, 12}, {-16, 16}}) {
        const auto clash = [&](Rect) {
            return wfc::Constraints{.pins = {{cell, 0}, {cell + Point{1, 0}, 3}}};
        };
        const EndlessSolver solver = *EndlessSolver::create(rules.build(), {.steer = clash});
        const auto window = solver.solve({-50, -50, 100, 100});
        EXPECT_EQ(rules.forbidden_pairs(window->tiles, false), 0);
        EXPECT_GT(window->unsolved_blocks, 0U);
        EXPECT_TRUE(window->unmet == cell || window->unmet == (cell + Point{1, 0}));
        EXPECT_FALSE(solver.solve(Rect::at(cell + Point{0, 1}, {8, 8}))->unmet);
    }
}

TEST(Endless, AWindowThatFailedOrWasCancelledLeavesNothingBehind) {
    const wfc::RuleSet set = caves().build();
    const Rect window{0, 0, 64, 64};
    for (int last_call = 0; last_call < 25; last_call += 2) {
        const bool cancel = last_call % 4 == 0;
        std::stop_source stop;
        int calls = 0;
        const auto steer = [&](Rect) -> Result<wfc::Constraints> {
            if (calls++ != last_call) return wfc::Constraints{};
            if (!cancel) return Error(ErrorCode::io, "no biomes");
            stop.request_stop();
            return wfc::Constraints{};
        };
        const EndlessSolver solver = *EndlessSolver::create(set, {.steer = steer});
        EXPECT_EQ(solver.solve(window, {.stop = stop.get_token()}).error().code,
                  cancel ? ErrorCode::cancelled : ErrorCode::io);
        EXPECT_EQ(solver.solve(window)->tiles, window_of(set, window));
    }
}

TEST(Endless, ChunksThatCanOnlyBeBackgroundAreCounted) {
    // A road has no end, so none can start inside a ring of grass.
    const TestRules roads = wang({{0, 0, 0, 0}, {0, 1, 0, 1}, {1, 0, 1, 0}, {1, 1, 1, 1}});
    const auto window = EndlessSolver::create(roads.build(), {})->solve({-32, 0, 96, 64});
    EXPECT_EQ(roads.forbidden_pairs(window->tiles, false), 0);
    EXPECT_EQ(window->unsolved_blocks, 6U);
}

TEST(Endless, RefusesWhatItCannotDo) {
    const TestRules staircase = same_both_ways(200, [](int a, int b) { return b == a + 1; });
    EXPECT_TRUE(contains(EndlessSolver::create(staircase.build(), {}).error().message,
                         "uniform or periodic background"));
    const wfc::RuleSet set = caves().build();
    EXPECT_TRUE(contains(EndlessSolver::create(set, {.effort = 0}).error().message, "effort"));

    const EndlessSolver solver = *EndlessSolver::create(set, {});
    for (const Rect window : {Rect{0, 0, 0, 5},
                              {0, 0, 5, -1},
                              {0, 0, 65'536, 65'536},
                              {INT32_MIN, 0, 1, 1},
                              {0, INT32_MAX, 9, 9},
                              {wfc::max_endless_coordinate, 0, 1, 1}})
        EXPECT_EQ(solver.solve(window).error().code, ErrorCode::invalid_input);

    const auto bordered = [](Rect) {
        return wfc::Constraints{.borders = {std::vector<wfc::TileIndex>{0}}};
    };
    EXPECT_TRUE(contains(
        EndlessSolver::create(set, {.steer = bordered})->solve({0, 0, 1, 1}).error().message,
        "no borders"));
}

}  // namespace
}  // namespace tileloom::testing
