#include <tileloom/rules/join.hpp>

#include <gtest/gtest.h>

#include <cmath>

#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>

#include "drawn_boards.hpp"
#include "support/threads.hpp"

namespace tileloom::rules::plain {
namespace {

using Drawing = std::vector<std::string>;

Drawing joined(const std::vector<std::string_view>& rows, Join plan, std::uint64_t seed = 1) {
    Board board = drawn_board(rows, seed);
    plan.where = !Matcher(other);
    EXPECT_TRUE(run(board, join_regions("j", plan)));
    return drawing_of(board[ground]);
}

int bends_in(const Mask& tunnel) {
    return static_cast<int>(std::ranges::count_if(cells_of(tunnel), [&](Point cell) {
        const auto open = [&](Side side) { return holds(tunnel, cell + step(side)); };
        return (open(Side::up) || open(Side::down)) && (open(Side::left) || open(Side::right));
    }));
}

TEST(Join, LeavesOneRegionAndDigsOnlyWhereItMay) {
    testing::Threads threads(3);
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        const Rect area = Rect::at(far_away, {30, 24});
        const auto fresh_board = [&] {
            Board board = speckled_board(area, 0.04, 0, seed);
            for (const Point cell : cells_of(area))  // Short walls, which shut nothing in.
                board[other][cell] = cell.x % 4 == 0 && cell.y % 5 != 0 ? 1 : 0;
            return board;
        };
        const Stage stage = join_regions("j", {.where = !Matcher(other),
                                               .width = static_cast<std::int32_t>(1 + seed % 6),
                                               .cost = seed % 2 == 0 ? 1.0 : random(1) * 9,
                                               .turn_cost = static_cast<double>(seed % 5),
                                               .loops = seed % 4 == 3 ? 0.3 : 0,
                                               .dug = spare});
        const Board before = fresh_board();
        Board board = fresh_board();
        const auto dug = run(board, stage);
        ASSERT_TRUE(dug);
        EXPECT_EQ(regions_of(board[ground]).size(), 1);
        EXPECT_EQ(*dug, cells_of(board[spare]).size());
        for (const Point cell : cells_of(area)) {
            ASSERT_EQ(board[ground][cell], before[ground][cell] + board[spare][cell]);
            ASSERT_FALSE(holds(board[spare], cell) && holds(board[other], cell));
        }
        Board threaded = fresh_board();
        ASSERT_TRUE(run(threaded, stage, {.executor = &threads}));
        EXPECT_TRUE(threaded[ground] == board[ground]);
    }
}

TEST(Join, DigsNoMoreThanAMinimumSpanningTree) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Board board = speckled_board({0, 0, 40, 30}, 0.008, 0, seed);
        std::vector<Point> apart = cells_of(board[ground]);
        std::vector<Point> tree{apart.back()};
        apart.pop_back();
        int bound = 0;
        while (!apart.empty()) {
            const auto gap = [&](Point cell) {
                int least = INT32_MAX;
                for (const Point to : tree)
                    least = std::min(least, std::abs(to.x - cell.x) + std::abs(to.y - cell.y) - 1);
                return least;
            };
            const auto next = std::ranges::min_element(apart, {}, gap);
            bound += gap(*next);
            tree.push_back(*next);
            apart.erase(next);
        }
        EXPECT_LE(*run(board, join_regions("j", {})), bound);
    }
}

TEST(Join, KeepsItsWidthWhereItCanAndNarrowsWhereItMust) {
    const Drawing wide = joined({"#####x#####",  //
                                 "#.#######.#",  //
                                 "#####x#####",  //
                                 "###########",  //
                                 "###########",  //
                                 "###########"},
                                {.width = 3});
    std::string middle;
    for (const std::string& row : wide) middle += row[5];
    EXPECT_EQ(middle, "###...");
    EXPECT_EQ(joined({"#######",  //
                      "xxxxxxx",  //
                      ".#####.",  //
                      "xxxxxxx"},
                     {.width = 5}),
              (Drawing{"#######", "#######", ".......", "#######"}));
}

TEST(Join, GoesRoundDearCells) {
    for (const double dear : {9.0, std::nan(""), HUGE_VAL}) {
        EXPECT_EQ(
            joined({".###.", "#####", "#####"}, {.cost = select(within({1, 0, 3, 2}), dear, 1)}),
            (Drawing{".###.", ".###.", "....."}));
    }
    EXPECT_EQ(joined({".###."}, {.cost = -HUGE_VAL}), Drawing{"....."});
}

TEST(Join, ACostOnTurnsStraightensTunnels) {
    const auto bends_with = [](double turn_cost) {
        Board board = blank_board({0, 0, 40, 40});
        board[ground][{2, 2}] = board[ground][{37, 35}] = 1;
        EXPECT_TRUE(run(board, join_regions("j", {.cost = 1 + random(1), .turn_cost = turn_cost})));
        return bends_in(board[ground]);
    };
    EXPECT_GT(bends_with(0), 15);
    EXPECT_LE(bends_with(20), 2);
}

TEST(Join, LoopsJoinNeighboursThatAreJoinedAlready) {
    const std::vector<std::string_view> ring{".##.", "#xx#", ".##."};
    EXPECT_EQ(joined(ring, {.loops = 1}), (Drawing{"....", ".##.", "...."}));
    const Drawing tree = joined(ring, {});
    EXPECT_NE(tree[0], tree[2]);
}

TEST(Join, FailsWithoutDiggingIfARegionIsShutIn) {
    Board board = drawn_board({".#.x."});
    const auto dug = run(board, join_regions("halls", {.where = !Matcher(other)}));
    ASSERT_FALSE(dug);
    EXPECT_EQ(dug.error().code, ErrorCode::budget_exhausted);
    EXPECT_EQ(dug.error().message,
              "\"halls\" cannot join the region at (4, 0) to the one at (0, 0)");
    EXPECT_EQ(drawing_of(board[ground]), Drawing{".#.#."});
}

TEST(Join, RefusesBadSettings) {
    Board board = drawn_board({".#."});
    for (const Join& plan :
         {Join{.width = 0}, Join{.width = 17}, Join{.turn_cost = -1}, Join{.loops = std::nan("")}})
        EXPECT_EQ(failure_of(board, join_regions("j", plan)), ErrorCode::invalid_input);
}

}  // namespace
}  // namespace tileloom::rules::plain
