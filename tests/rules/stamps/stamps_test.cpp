#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include <tileloom/core/random.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/stamps.hpp>

#include "support/threads.hpp"

namespace tileloom::testing {
namespace {

using namespace rules;

class Stamps : public ::testing::Test {
protected:
    /// It tags all of its cells, numbers them from 1, and has a marker in its first.
    Stamp slab(Size size) const {
        Stamp stamp{.size = size, .markers = {{.type = "corner", .transform = {{0.5, 0.5}}}}};
        for (std::int32_t index = 0; index < size.area(); ++index) {
            const Point cell{index % size.width, index / size.width};
            stamp.tags.push_back({cell, built});
            stamp.labels.push_back({cell, tiles, {{static_cast<std::uint16_t>(index + 1), 1}}});
        }
        return stamp;
    }

    Board board_with(Rect area, const std::vector<Point>& sites = {}) const {
        Board board = *Board::create(layout, area, 7);
        for (const Point cell : sites) board.markers.add({"site", {center_of(cell)}});
        return board;
    }

    static std::uint64_t run(Board& board, const StampSettings& settings, const Job& job = {}) {
        const Stage stage = place_stamps("stamps", settings);
        return run_stages(board, {&stage, 1}, job)->front();
    }

    static std::vector<Point> cells_of(const Board& board, std::string_view type) {
        std::vector<Point> cells;
        for (const Marker& marker : board.markers.all()) {
            if (marker.type == type) cells.push_back(marker.cell());
        }
        return cells;
    }

    Layout layout;
    Tag built = layout.tag("built");
    Labels tiles = layout.labels("tiles");
};

TEST_F(Stamps, AreCentredOnTheirMarkers) {
    Board board = board_with({-10, -10, 20, 20}, {{-3, 4}});
    EXPECT_EQ(run(board, {.stamps = {{slab({3, 5})}}, .at = of_type("site")}), 1);
    EXPECT_EQ((board[tiles][{-4, 2}]), 1);
    EXPECT_EQ((board[tiles][{-2, 6}]), 15);
    EXPECT_EQ(std::ranges::count(board[built].cells(), 1), 15);
    EXPECT_EQ(cells_of(board, "corner"), (std::vector<Point>{{-4, 2}}));
}

TEST_F(Stamps, TurnClockwiseAndMirrorLeftToRight) {
    const Stamp turned = slab({3, 2}).turned();
    EXPECT_EQ(turned.size, (Size{2, 3}));
    EXPECT_EQ(turned.labels[0].cell, (Point{1, 0}));
    EXPECT_EQ(turned.tags[5].cell, (Point{0, 2}));
    EXPECT_EQ(turned.markers[0].transform, (Transform{{1.5, 0.5}, 90}));
    EXPECT_EQ(turned.turned().turned().turned(), slab({3, 2}));
    EXPECT_EQ(slab({3, 2}).mirrored().markers[0].transform, (Transform{{2.5, 0.5}, 180}));
}

TEST_F(Stamps, DropTheMarkersOfThoseThatOverlapOrDoNotFit) {
    Board board = board_with({0, 0, 40, 12}, {{0, 5}, {8, 5}, {10, 5}, {20, 5}, {28, 5}});
    const StampSettings settings{.stamps = {{slab({3, 3})}},
                                 .at = of_type("site"),
                                 .where = position_x() < 30,
                                 .margin = 1,
                                 .drop_unused = true};
    EXPECT_EQ(run(board, settings), 2);
    const std::vector<Point> kept = cells_of(board, "site");
    ASSERT_EQ(kept.size(), 2);
    EXPECT_TRUE(kept[0].x == 8 || kept[0].x == 10);
    EXPECT_EQ(kept[1].x, 20);
}

TEST_F(Stamps, ACountFillsWhatRoomThereIsAndKeepsTheMargin) {
    Board board = board_with({0, 0, 60, 60});
    StampSettings settings{
        .stamps = {{slab({4, 4})}}, .count = 1000, .where = position_y() < 40, .margin = 2};
    const std::uint64_t placed = run(board, settings);
    const std::vector<Point> corners = cells_of(board, "corner");
    EXPECT_EQ(std::ranges::count(board[built].cells(), 1), 16 * placed);
    const auto crowding = [&](Point cell) {
        return std::ranges::count_if(corners, [&](Point other) {
            return std::abs(other.x - cell.x) < 6 && std::abs(other.y - cell.y) < 6;
        });
    };
    const Rect possible{2, 2, 53, 33};
    for (const Point corner : corners)
        EXPECT_TRUE(possible.contains(corner) && crowding(corner) == 1);
    for (std::int32_t index = 0; index < possible.size().area(); ++index)
        ASSERT_GT(crowding({2 + index % possible.width, 2 + index / possible.width}), 0);

    Board other = board_with({0, 0, 60, 60});
    settings.count = 5;
    EXPECT_EQ(run(other, settings), 5);
}

TEST_F(Stamps, AreDrawnByWeight) {
    Board board = board_with({0, 0, 300, 300});
    run(board, {.stamps = {{slab({1, 1}), 3.0}, {slab({2, 1}), 1.0}, {slab({3, 1}), -1.0}},
                .count = 2000});
    EXPECT_NEAR(static_cast<double>(std::ranges::count(board[tiles].cells(), 2)), 500, 70);
    EXPECT_EQ(std::ranges::count(board[tiles].cells(), 3), 0);
}

TEST_F(Stamps, AWindowAgreesWithALargerBoardOnAnyThreads) {
    const StampSettings settings{.stamps = {{slab({4, 3})}, {slab({2, 5}), random(1)}},
                                 .at = of_type("site"),
                                 .where = random(2) > 0.01,
                                 .margin = 1,
                                 .drop_unused = true};
    const auto make = [&](Rect area, const Job& job) {
        std::vector<Point> sites;
        for (std::int32_t index = 0; index < area.size().area(); ++index) {
            const Point cell = area.origin() + Point{index % area.width, index / area.width};
            if (derive_seed(1, cell) % 30 == 0) sites.push_back(cell);
        }
        Board board = board_with(area, sites);
        run(board, settings, job);
        return board;
    };
    const Access access = place_stamps("stamps", settings).access;
    ASSERT_FALSE(access.whole_board);
    Threads threads(3);
    constexpr std::int32_t far = -1'000'000'000;
    const Board large = make({far, far, 130, 130}, {});
    for (const std::int32_t shift : {11, 24, 37}) {
        const Board window = make({far + shift, far + shift, 80, 80}, {.executor = &threads});
        const Point inset{access.reach, access.reach};
        const Rect core =
            Rect::at(window.area().origin() + inset, {80 - 2 * inset.x, 80 - 2 * inset.y});
        const auto contents = [&](const Board& board) {
            std::pair<std::vector<std::uint16_t>, std::vector<Marker>> found;
            found.first.resize(core.size().area());
            board[tiles].read(core, found.first);
            std::ranges::copy_if(board.markers.all(), std::back_inserter(found.second),
                                 [&](const Marker& one) { return core.contains(one.cell()); });
            return found;
        };
        EXPECT_GT(contents(large).second.size(), 20);
        EXPECT_TRUE(contents(window) == contents(large));
    }
}

TEST_F(Stamps, BadSettingsAreRefused) {
    Stamp spilling = slab({2, 2});
    spilling.size = {1, 2};
    for (const StampSettings& settings :
         {StampSettings{.stamps = {{slab({2, 2})}}},
          StampSettings{.stamps = {{spilling}}, .count = 1},
          StampSettings{.stamps = {{slab({2, 2})}}, .count = 1, .margin = -1}}) {
        Board board = board_with({0, 0, 8, 8});
        const Stage stage = place_stamps("stamps", settings);
        EXPECT_EQ(run_stages(board, {&stage, 1}).error().code, ErrorCode::invalid_input);
    }
}

}  // namespace
}  // namespace tileloom::testing
