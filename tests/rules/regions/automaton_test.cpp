#include <tileloom/rules/automaton.hpp>

#include <gtest/gtest.h>

#include <cmath>

#include "drawn_boards.hpp"
#include "support/threads.hpp"

namespace tileloom::rules::plain {
namespace {

Mask evolved(Mask cells, const Mask& free, const Automaton& plan) {
    for (std::int32_t round = 0; round < plan.rounds; ++round) {
        const Mask before = cells.copy();
        const Mask& seen = plan.in_place ? cells : before;
        for (const Point cell : cells_of(free)) {
            int around = -seen[cell];
            for (int index = 0; index < 9; ++index) {
                const Point next = cell + Point{index % 3 - 1, index / 3 - 1};
                if (seen.area().contains(next) ? seen[next] != 0 : plan.outside_is_set) ++around;
            }
            cells[cell] = (seen[cell] != 0 ? plan.rule.survival : plan.rule.birth) >> around & 1;
        }
    }
    return cells;
}

TEST(Automaton, AnyRuleActsAsItDoesCellByCell) {
    testing::Threads threads(3);
    Random random(5);
    for (const Size size : {Size{1, 1}, {63, 4}, {64, 4}, {129, 3}, {260, 3}, {5, 135}}) {
        for (int trial = 0; trial < 16; ++trial) {
            Board board =
                speckled_board(Rect::at({-9, -7}, size), random.share(), 0.9, random.next());
            const Automaton plan{.tag = ground,
                                 .rule = {static_cast<std::uint16_t>(random.below(512)),
                                          static_cast<std::uint16_t>(random.below(512))},
                                 .rounds = 3,
                                 .where = other,
                                 .outside_is_set = trial % 2 == 0,
                                 .in_place = trial % 4 < 2};
            const Mask before = board[ground].copy();
            const Mask expected = evolved(before.copy(), board[other], plan);
            const auto changed = run(board, run_automaton("a", plan), {.executor = &threads});
            ASSERT_EQ(drawing_of(board[ground]), drawing_of(expected));
            EXPECT_EQ(*changed, std::ranges::count_if(cells_of(board.area()), [&](Point cell) {
                return before[cell] != expected[cell];
            }));
        }
    }
}

TEST(Automaton, AGliderGlides) {
    Board board = drawn_board({"#.###", "##.##", "...##", "#####", "#####"});
    ASSERT_TRUE(run(board, run_automaton("life", {ground, *AutomatonRule::parse("B3/S23")})));
    EXPECT_EQ(drawing_of(board[ground]),
              (std::vector<std::string>{"#####", "##.##", "###.#", "#...#", "#####"}));
}

TEST(Automaton, FillsItsShareOfTheCellsThatMayChange) {
    for (const double share : {0.0, 0.57, 1.0, std::nan("")}) {
        Board board = speckled_board({0, 0, 100, 100}, 1, 0.5);
        ASSERT_TRUE(
            run(board,
                run_automaton("a", {.tag = ground, .fill = share, .rounds = 0, .where = other})));
        const std::vector<Point> free = cells_of(board[other]);
        const auto set =
            std::ranges::count_if(free, [&](Point cell) { return holds(board[ground], cell); });
        EXPECT_NEAR(static_cast<double>(set) / static_cast<double>(free.size()),
                    std::isnan(share) ? 0 : share, 0.02);
        EXPECT_EQ(cells_of(board[ground]).size(), 10'000 - free.size() + set);
    }
}

TEST(Automaton, AnyWindowCanBeMadeAlone) {
    const Automaton plan{
        .tag = ground, .rule = *AutomatonRule::parse("B1357/S1357"), .fill = 0.5, .where = other};
    Stage stage = run_automaton("a", plan);
    EXPECT_EQ(seams_of(stage, far_away, 0.5, 0.9), 0);
    --stage.access.reach;
    EXPECT_GT(seams_of(stage, far_away, 0.5, 0.9), 0);
    EXPECT_TRUE(run_automaton("a", {.in_place = true}).access.whole_board);
}

TEST(Automaton, ReadsRulesAndRefusesNonsense) {
    EXPECT_EQ(AutomatonRule::parse("b678/s45678"), AutomatonRule{});
    EXPECT_EQ(AutomatonRule::parse("B0/S"), (AutomatonRule{1, 0}));
    for (const char* text : {"", "/", "B3", "B9/S", "S23/B3", "B3/S2/", "3/23", "B3 /S23"})
        EXPECT_FALSE(AutomatonRule::parse(text)) << text;
    Board board = blank_board({0, 0, 4, 4});
    EXPECT_EQ(failure_of(board, run_automaton("a", {.rounds = -1})), ErrorCode::invalid_input);
    EXPECT_EQ(failure_of(board, run_automaton("a", {.rule = {512, 0}})), ErrorCode::invalid_input);
}

}  // namespace
}  // namespace tileloom::rules::plain
