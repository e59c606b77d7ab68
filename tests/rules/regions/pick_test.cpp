#include <tileloom/rules/pick.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include <tileloom/rules/filters.hpp>

#include "drawn_boards.hpp"
#include "support/threads.hpp"

namespace tileloom::rules::plain {
namespace {

std::vector<Point> marked_cells(const Board& board) {
    std::vector<Point> cells(board.markers.all().size());
    std::ranges::transform(board.markers.all(), cells.begin(), &Marker::cell);
    return cells;
}

TEST(Pick, TakesTheBestCellsThatAreFarEnoughApart) {
    testing::Threads threads(3);
    for (const double apart : {0.0, 5.0, 30.5, 1e6}) {
        Board board = speckled_board(Rect::at(far_away, {270, 35}), 0.5, 0);
        std::vector<Point> ranked = cells_of(board[ground]);
        std::ranges::sort(ranked, {}, [](Point cell) { return derive_seed(9, cell); });
        std::vector<Point> expected;
        for (std::size_t rank = 0; rank < ranked.size(); ++rank) {
            const Point cell = ranked[rank];
            board[numbers][cell] = -static_cast<float>(rank);
            const auto is_near = [&](Point to) {
                return std::hypot(to.x - cell.x, to.y - cell.y) < apart - 1e-9;
            };
            if (expected.size() < 150 && std::ranges::none_of(expected, is_near))
                expected.push_back(cell);
        }
        const Pick plan{
            .where = ground, .score = numbers, .count = 150, .apart = apart, .optional = true};
        EXPECT_EQ(*run(board, pick_cells("p", plan), {.executor = &threads}), expected.size());
        EXPECT_EQ(marked_cells(board), expected);
    }
}

TEST(Pick, DrawsEvenlyAmongEquals) {
    std::map<std::int32_t, int> wins;
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        Board board = drawn_board({"o.o#o"}, seed);
        ASSERT_TRUE(run(board, pick_cells("p", {.where = ground, .score = indicator(other)})));
        ++wins[marked_cells(board).at(0).x];
    }
    EXPECT_EQ(wins.size(), 3);
    for (const std::int32_t x : {0, 2, 4}) EXPECT_NEAR(wins[x], 200, 45);
}

TEST(Pick, CopiesItsMarkerToTheCentreOfTheCell) {
    Board board = drawn_board({"#.#"});
    Marker chest{.type = "chest", .radius = 2, .properties = {{"gold", std::int64_t{7}}}};
    ASSERT_TRUE(run(board, pick_cells("p", {chest, ground})));
    chest.transform.position = {1.5, 0.5};
    EXPECT_EQ(board.markers.all()[0], chest);
}

TEST(Pick, FailsWithoutPlacingIfTooFewCellsQualify) {
    Board board = drawn_board({"...#"});
    board[numbers][{0, 0}] = std::nanf("");
    board[numbers][{1, 0}] = -HUGE_VALF;
    Pick plan{.where = ground, .score = numbers, .count = 3};
    EXPECT_EQ(failure_of(board, pick_cells("p", plan)), ErrorCode::budget_exhausted);
    EXPECT_TRUE(board.markers.all().empty());
    plan.optional = true;
    ASSERT_TRUE(run(board, pick_cells("p", plan)));
    EXPECT_EQ(marked_cells(board), (std::vector<Point>{{2, 0}, {1, 0}}));
}

TEST(Pick, RefusesBadSettings) {
    Board board = drawn_board({"."});
    for (const Pick& plan :
         {Pick{.count = -1}, Pick{.apart = HUGE_VAL}, Pick{.marker = {.radius = -1}}})
        EXPECT_EQ(failure_of(board, pick_cells("p", plan)), ErrorCode::invalid_input);
}

}  // namespace
}  // namespace tileloom::rules::plain
