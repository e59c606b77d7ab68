#include <tileloom/rules/regions.hpp>

#include <gtest/gtest.h>

#include "drawn_boards.hpp"
#include "support/threads.hpp"

namespace tileloom::rules::plain {
namespace {

// Widths around a word of 64 cells, and heights of several bands.
constexpr std::array<Rect, 7> awkward_areas{{{0, 0, 1, 1},
                                             {-3, -70, 1, 140},
                                             {5, 5, 200, 1},
                                             {-30, -30, 63, 65},
                                             {0, 0, 64, 64},
                                             {-1'999'999'000, 1'999'999'000, 65, 130},
                                             {7, -100, 21, 300}}};

TEST(Regions, AreCountedAsAFloodFillCountsThem) {
    testing::Threads threads(3);
    for (const Rect area : awkward_areas) {
        for (const double share : {0.0, 0.3, 0.6, 0.9, 1.0}) {
            const Mask mask = speckled(area, share, 1);
            EXPECT_EQ(count_regions(mask), regions_of(mask).size());
            EXPECT_EQ(count_regions(mask, {.executor = &threads}), regions_of(mask).size());
        }
    }
    EXPECT_EQ(count_regions(Mask()), 0);
}

TEST(Regions, CellsAreInOneOnlyIfAWayJoinsThem) {
    const Board board = drawn_board({".#.#.",  //
                                     "...#."});
    const auto joined = [&](std::vector<Point> cells) {
        return in_one_region(board[ground], cells);
    };
    EXPECT_TRUE(joined({{0, 0}, {2, 0}, {1, 1}}));
    EXPECT_TRUE(joined({}));
    EXPECT_FALSE(joined({{0, 0}, {4, 0}}));
    EXPECT_FALSE(joined({{1, 0}}));
    EXPECT_FALSE(joined({{0, 0}, {INT32_MIN, INT32_MAX}}));
}

TEST(Regions, ReachAndStepsAgreeWithAPlainSearch) {
    testing::Threads threads(3);
    const Job job{.executor = &threads};
    for (const Rect area : awkward_areas) {
        const Mask over = speckled(area, 0.65, 2);
        const Mask sources = speckled(area, 0.01, 3);
        const Raster<int> expected = walk(cells_of(sources), over);
        const Mask reached = reachable_from(sources, over, job);
        for (const Point cell : cells_of(area))
            ASSERT_EQ(reached[cell] != 0, over[cell] != 0 && expected[cell] >= 0);

        for (const std::uint32_t limit : {0U, 1U, 9U, unreached}) {
            const auto steps = steps_from(sources, over, limit, job);
            for (const Point cell : cells_of(area)) {
                const auto way = static_cast<std::uint32_t>(expected[cell]);
                ASSERT_EQ(steps[cell], way <= limit ? way : unreached);
            }
        }
    }
}

TEST(Regions, AStoppedJobFindsNone) {
    std::stop_source source;
    source.request_stop();
    const Mask mask = speckled({0, 0, 40, 200}, 0.6, 1);
    const Job job{.stop = source.get_token()};
    EXPECT_EQ(count_regions(mask, job), 0);
    EXPECT_TRUE(cells_of(reachable_from(mask, mask, job)).empty());
}

}  // namespace
}  // namespace tileloom::rules::plain
