#include <gtest/gtest.h>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/wfc/patterns.hpp>
#include <tileloom/wfc/solve.hpp>

#include "support/files.hpp"
#include "support/squares.hpp"

namespace tileloom::testing {
namespace {

Cells symbols_of(const std::vector<std::string>& rows) {
    Cells cells({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())});
    for (const Point cell : CellsIn(cells.size())) {
        const char letter = rows[cell.y][cell.x];
        cells[cell] = letter == '?' ? wfc::no_symbol : static_cast<wfc::Symbol>(letter);
    }
    return cells;
}

Cells walled_yards() {
    return symbols_of({"..........", ".####.....", ".#..#..##.", ".#..#..##.", ".####.....",
                       "..........", ".........."});
}

Cells drawn_from(const wfc::Patterns& patterns, const wfc::SolveOptions& options) {
    Cells cells = wfc::solve(*wfc::RuleSet::create(patterns.rules), options)->tiles;
    for (std::uint16_t& cell : cells.cells()) cell = patterns.shown_by(cell);
    return cells;
}

TEST(Patterns, AreTheSquaresOfTheSampleWeighedByTheirCount) {
    for (const bool periodic : {false, true}) {
        for (int side = 2; side <= 4; ++side) {
            const auto counts = count_squares(walled_yards(), side, periodic);
            const auto found =
                wfc::find_patterns({side, {walled_yards(), walled_yards()}, {}, periodic});
            if (!periodic && side == 4) continue;  // No plain square is that large.
            ASSERT_TRUE(found) << to_string(found.error());
            ASSERT_EQ(found->size(), counts.size());
            for (std::size_t index = 0; index < found->size(); ++index) {
                const auto square =
                    std::span(found->cells).subspan(index * side * side, side * side);
                EXPECT_EQ(found->rules.tiles[index].weight,
                          2 * counts.at({square.begin(), square.end()}));
            }
        }
    }
}

TEST(Patterns, MakeMapsOfOnlyThoseSquaresEvenInBlocks) {
    const auto patterns = wfc::find_patterns({.samples = {walled_yards()}, .periodic = true});
    for (const Size size : {Size{20, 31}, Size{300, 270}}) {
        const Cells map = drawn_from(*patterns, {size, 3});
        EXPECT_EQ(count_foreign_squares(map, count_squares(walled_yards(), 3, true), 3), 0);
        EXPECT_GT(std::ranges::count(map.cells(), '#'), size.area() / 20);
    }
}

TEST(Patterns, TurnAndMirrorWithTheirSymbols) {
    std::vector<wfc::Symbol> turned(128);
    for (wfc::Symbol symbol = 0; symbol < 128; ++symbol) turned[symbol] = symbol;
    std::swap(turned['-'], turned['|']);
    const Cells sample = symbols_of({"......", "..a-..", "......"});
    const auto count = [&](bool turn, bool mirror, const std::string& square) {
        const auto found = wfc::find_patterns({.side = 2,
                                               .samples = {sample},
                                               .turn = turn,
                                               .mirror = mirror,
                                               .turned_symbols = turned});
        int matches = 0;
        for (std::size_t at = 0; at < found->cells.size(); at += 4)
            matches += std::equal(square.begin(), square.end(), &found->cells[at]) ? 1 : 0;
        return matches;
    };
    EXPECT_EQ(count(false, false, "a-.."), 1);
    EXPECT_EQ(count(false, false, "-a.."), 0);
    EXPECT_EQ(count(false, true, "-a.."), 1);
    EXPECT_EQ(count(false, true, "a.|."), 0);
    EXPECT_EQ(count(true, false, "a.|."), 1);
    EXPECT_EQ(count(true, false, "a.-."), 0);
}

TEST(Patterns, NegativeSamplesRuleOutWhatHoldsThem) {
    const auto patterns = wfc::find_patterns({.samples = {walled_yards()},
                                              .negative_samples = {symbols_of({"##", "##"})},
                                              .periodic = true});
    const Cells map = drawn_from(*patterns, {{60, 60}, 1});
    EXPECT_FALSE(count_squares(map, 2, false).contains({'#', '#', '#', '#'}));
    EXPECT_GT(std::ranges::count(map.cells(), '#'), 0);
}

TEST(Patterns, TheGroundIsWhatLiesAtTheBottom) {
    const auto patterns = wfc::find_patterns(
        {.side = 2, .samples = {symbols_of({"....", "....", "====", "####"})}, .ground = true});
    ASSERT_TRUE(patterns) << to_string(patterns.error());
    ASSERT_EQ(patterns->ground.size(), 1U);
    EXPECT_EQ(patterns->shown_by(patterns->ground[0]), '#');
    EXPECT_EQ(patterns->only_ground, patterns->ground);
}

TEST(Patterns, RefuseSamplesThatCannotFillAMap) {
    const auto refusal = [](const wfc::PatternSettings& settings) {
        const auto found = wfc::find_patterns(settings);
        return found ? "none" : to_string(found.error());
    };
    Cells noise({400, 400});
    Random random(1);
    for (std::uint16_t& cell : noise.cells()) cell = static_cast<std::uint16_t>(random.below(9));
    EXPECT_TRUE(contains(refusal({.samples = {noise}}), "more than 16384 different 3x3"));
    EXPECT_TRUE(contains(refusal({}), "no sample holds a whole square"));
    EXPECT_TRUE(
        contains(refusal({.samples = {symbols_of({"aaa", "a?a", "aaa"})}}), "whole square"));
    EXPECT_TRUE(contains(refusal({.samples = {symbols_of({"abc", "def", "ghi"})}}), "to the edge"));
    EXPECT_TRUE(contains(refusal({.side = 9}), "2 to 8"));
}

}  // namespace
}  // namespace tileloom::testing
