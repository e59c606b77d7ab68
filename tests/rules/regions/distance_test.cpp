#include <tileloom/rules/distance.hpp>

#include <gtest/gtest.h>

#include <cmath>

#include <tileloom/rules/matchers.hpp>

#include "drawn_boards.hpp"
#include "support/threads.hpp"

namespace tileloom::rules::plain {
namespace {

std::vector<float> values_of(const Board& board) {
    return {board[numbers].cells().begin(), board[numbers].cells().end()};
}

TEST(Distance, WalksRoundWallsFromMarkers) {
    Board board = drawn_board({"S#.#.",  //
                               "...#."});
    WalkingDistance plan{numbers, under_marker(of_type("S")), ground};
    EXPECT_EQ(*run(board, walking_distance("d", plan)), 5);
    constexpr float far = 65535;
    EXPECT_EQ(values_of(board), (std::vector<float>{0, far, 4, far, far, 1, 2, 3, far, far}));

    plan.limit = 2;
    EXPECT_EQ(*run(board, walking_distance("d", plan)), 3);
    EXPECT_EQ(values_of(board), (std::vector<float>{0, 3, 3, 3, 3, 1, 2, 3, 3, 3}));

    plan.unreached = -1;
    ASSERT_TRUE(run(board, walking_distance("d", plan)));
    EXPECT_EQ(values_of(board), (std::vector<float>{0, -1, -1, -1, -1, 1, 2, -1, -1, -1}));
}

TEST(Distance, InAStraightLineIsThatOfTheNearestSource) {
    testing::Threads threads(3);
    for (const Rect area : {Rect{-5, -5, 9, 140}, Rect{0, 0, 60, 14}, Rect{3, 3, 1, 1}}) {
        for (const double share : {0.0, 0.004, 0.05, 0.8}) {
            Board board = speckled_board(area, share, 0);
            const std::vector<Point> sources = cells_of(board[ground]);
            std::vector<int> squares;
            for (const Point cell : cells_of(area)) {
                int& least = squares.emplace_back(INT32_MAX);
                for (const Point source : sources) {
                    const Point gap = source - cell;
                    least = std::min(least, gap.x * gap.x + gap.y * gap.y);
                }
            }
            for (const int limit : {0, 1, 5, 32, 33, max_reach}) {
                const auto reached = run(board, straight_distance("d", {numbers, ground, limit}),
                                         {.executor = &threads});
                std::vector<float> expected(squares.size(), static_cast<float>(limit + 1));
                std::uint64_t within = 0;
                for (std::size_t index = 0; index < squares.size(); ++index) {
                    if (squares[index] > limit * limit) continue;
                    expected[index] = std::sqrt(static_cast<float>(squares[index]));
                    ++within;
                }
                ASSERT_EQ(values_of(board), expected);
                EXPECT_EQ(*reached, within);
            }
        }
    }
}

TEST(Distance, WithALimitAnyWindowCanBeMadeAlone) {
    EXPECT_EQ(seams_of(walking_distance("d", {numbers, other, ground, 9}), far_away, 0.8, 0.01), 0);
    EXPECT_EQ(seams_of(straight_distance("d", {numbers, other, 9}), far_away, 0.8, 0.01), 0);
    EXPECT_TRUE(walking_distance("d", {numbers, other, ground}).access.whole_board);
}

TEST(Distance, RefusesLimitsOutOfRange) {
    Board board = blank_board({0, 0, 4, 4});
    for (const std::int32_t limit : {INT32_MIN, -1, max_reach + 1, INT32_MAX}) {
        EXPECT_EQ(failure_of(board, walking_distance("d", {.limit = limit})),
                  ErrorCode::invalid_input);
        EXPECT_EQ(failure_of(board, straight_distance("d", {.limit = limit})),
                  ErrorCode::invalid_input);
    }
}

}  // namespace
}  // namespace tileloom::rules::plain
