#include <tileloom/rules/rivers.hpp>

#include <limits>

#include "countryside.hpp"
#include "support/threads.hpp"

namespace tileloom::rules::countryside {
namespace {

/// The land falls to the right.
Rivers plain_rivers() {
    return {.springs = any_marker(),
            .tag = route,
            .height = -position_x(),
            .to = water,
            .over = !Matcher(rock),
            .mouth = down,
            .meander = 0};
}

Board coast(Size size, std::uint64_t seed = 1) {
    Board board = empty_board(Rect::at({}, size), seed);
    for (std::int32_t y = 0; y < size.height; ++y) board[water][{size.width - 1, y}] = 1;
    return board;
}

bool reaches_the_coast(const Board& board, Point spring) {
    const Mask river = followed_from(board, spring);
    return std::ranges::any_of(tagged(board, down),
                               [&](Point mouth) { return river[mouth - Point{1, 0}] != 0; });
}

TEST(Rivers, RunStraightDownAnEvenSlopeUnlessTheyMeander) {
    Board board = coast({60, 41});
    put(board, {0, 20});
    EXPECT_EQ(*run(board, run_rivers("rivers", plain_rivers())), 59U);
    EXPECT_EQ(tagged(board, route), cells_of({0, 20, 59, 1}));
    EXPECT_EQ(tagged(board, down), cells_of({59, 20, 1, 1}));

    Board winding = coast({60, 41});
    put(winding, {0, 20});
    Rivers settings = plain_rivers();
    settings.meander = 6;
    EXPECT_GT(*run(winding, run_rivers("rivers", settings)), 65U);
    EXPECT_TRUE(reaches_the_coast(winding, {0, 20}));
}

TEST(Rivers, LeaveAHollowByTheLowestPass) {
    Board board = coast({20, 21});
    put(board, {2, 2});
    Rivers settings = plain_rivers();
    settings.height = select(within({9, 0, 3, 21}), abs(position_y() - 16.0) + 1.0, 0.0);
    ASSERT_TRUE(run(board, run_rivers("rivers", settings)));
    EXPECT_TRUE(reaches_the_coast(board, {2, 2}));
    EXPECT_TRUE(has(board, route, {10, 16}));
}

TEST(Rivers, AllReachTheSeaOverAnyLandOnAnyThreads) {
    testing::Threads threads(3);
    for (const Filter& height : {noise({.scale = 12, .octaves = 2}), random(2), Filter(0.0),
                                 Filter(std::numeric_limits<double>::quiet_NaN())}) {
        Rivers settings = plain_rivers();
        settings.height = height;
        settings.meander = 3;
        const auto made = [&](const Job& job) {
            Board board = coast({70, 50});
            for (const Point square : cells_of({0, 0, 6, 5}))
                put(board, {11 * square.x + square.y, 9 * square.y + square.x});
            EXPECT_TRUE(run(board, run_rivers("rivers", settings), job));
            return board;
        };
        const Board board = made({});
        for (const Marker& spring : board.markers.all())
            EXPECT_TRUE(reaches_the_coast(board, spring.cell()));
        EXPECT_LT(tagged(board, down).size(), 15U) << "they should merge";
        EXPECT_EQ(board[route], made({.executor = &threads})[route]);
    }
}

TEST(Rivers, FindNarrowPassesAndStayDryWithoutOne) {
    Board board = drawn({"o.####~", "#..#..~", "##...#~", "######~", "o..o.#~"});
    ASSERT_TRUE(run(board, run_rivers("rivers", plain_rivers())));
    EXPECT_EQ(board[route], drawn({"==.....", ".==.==.", "..===..", ".......", "......."})[route]);
}

TEST(Rivers, WidenWithTheWaterOfTheirTributaries) {
    Rivers settings = plain_rivers();
    settings.height = abs(position_y() - 20.0) * 3.0 - position_x();
    settings.width = 3;
    settings.widen_every = 30;
    const auto widths_with = [&](const std::vector<Point>& springs) {
        Board board = coast({50, 41});
        for (const Point spring : springs) put(board, spring);
        EXPECT_TRUE(run(board, run_rivers("rivers", settings)));
        std::vector<int> widths(50);
        for (const Point cell : tagged(board, route)) ++widths[cell.x];
        return std::vector{widths[2], widths[45], widths[49]};
    };
    EXPECT_EQ(widths_with({{0, 20}}), (std::vector{1, 2, 0}));
    EXPECT_EQ(widths_with({{0, 20}, {10, 0}, {14, 40}}), (std::vector{1, 3, 0}));
}

TEST(Rivers, RefuseBadSettings) {
    std::vector<Rivers> bad(3, plain_rivers());
    bad[0].springs = {};
    bad[1].widen_every = 0;
    bad[2].meander = -1;
    for (const Rivers& settings : bad)
        EXPECT_EQ(failure_of(drawn({"o.~"}), run_rivers("rivers", settings)),
                  ErrorCode::invalid_input);
}

}  // namespace
}  // namespace tileloom::rules::countryside
