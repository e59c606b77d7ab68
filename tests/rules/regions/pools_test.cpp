#include <tileloom/rules/pools.hpp>

#include <gtest/gtest.h>

#include "drawn_boards.hpp"

namespace tileloom::rules::plain {
namespace {

TEST(Pools, NoLiquidLiesBesideOrAboveAir) {
    Board board = speckled_board({-9, -9, 80, 60}, 0.55, 0);
    const auto count = run(board, fill_pools("p", {other, ground}));
    ASSERT_TRUE(count);
    EXPECT_GT(*count, 100U);
    EXPECT_EQ(*count, cells_of(board[other]).size());
    for (const Point cell : cells_of(board[other])) {
        EXPECT_TRUE(holds(board[ground], cell));
        for (const Point next : {cell + Point{-1, 0}, cell + Point{1, 0}, cell + Point{0, 1}}) {
            ASSERT_TRUE(board.area().contains(next));
            EXPECT_EQ(board[ground][next], board[other][next]);
        }
    }
}

TEST(Pools, AnyWindowCanBeMadeAlone) {
    const Stage stage = fill_pools("p", {.liquid = ground, .open = other, .depth = 3, .width = 4});
    EXPECT_EQ(seams_of(stage, far_away, 0, 0.55), 0);
}

TEST(Pools, RefuseBadSettings) {
    Board board = drawn_board({"#.#", "###"});
    EXPECT_EQ(failure_of(board, fill_pools("p", {.depth = 0})), ErrorCode::invalid_input);
    EXPECT_EQ(failure_of(board, fill_pools("p", {.width = INT32_MIN})), ErrorCode::invalid_input);
    const auto count = run(board, fill_pools("p", {other, ground, {}, INT32_MAX, INT32_MAX}));
    ASSERT_TRUE(count);
    EXPECT_EQ(*count, 1U);
}

}  // namespace
}  // namespace tileloom::rules::plain
