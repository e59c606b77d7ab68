#include <gtest/gtest.h>

#include <random>

#include <tileloom/core/text.hpp>

#include "support/files.hpp"
#include "support/rounds.hpp"
#include "support/test_rules.hpp"

namespace tileloom::testing {
namespace {

/// Tries every tile in every cell, in reading order.
bool brute_force(const TestRules& rules, const wfc::SolveOptions& options, Cells& cells,
                 int index = 0) {
    const auto [width, height] = options.size;
    if (index == width * height) return rules.forbidden_pairs(cells, options.wrap) == 0;
    const Point cell{index % width, index / width};
    const auto& pins = options.constraints.pins;
    const bool pinned = !pins.empty() && pins[0].cell == cell;
    for (int tile = 0; tile < rules.size(); ++tile) {
        if (pinned ? tile != pins[0].tile : rules.weights[tile] == 0) continue;
        if (cell.x > 0 && !rules.fits_right(cells[{cell.x - 1, cell.y}], tile)) continue;
        if (cell.y > 0 && !rules.fits_below(cells[{cell.x, cell.y - 1}], tile)) continue;
        cells[cell] = static_cast<std::uint16_t>(tile);
        if (options.wrap && cell.x + 1 == width && !rules.fits_right(tile, cells[{0, cell.y}]))
            continue;
        if (brute_force(rules, options, cells, index + 1)) return true;
    }
    return false;
}

TestRules random_rules(std::mt19937& random) {
    const int tiles = 1 + static_cast<int>(random() % 6);
    const auto random_table = [&] {
        std::vector<bool> table(tiles * tiles);
        for (auto&& entry : table) entry = random() % 100 < 38;
        return [=](int a, int b) { return table[a * tiles + b]; };
    };
    TestRules rules{std::vector<double>(tiles), random_table(), random_table()};
    for (double& weight : rules.weights) weight = static_cast<double>(random() % 12);
    return rules;
}

TEST(NoSolution, TheVerdictMatchesBruteForce) {
    std::mt19937 random(1);
    const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
    int solvable = 0;
    int caused_by_wrapping = 0;
    constexpr int cases = rounds(4000, 800);
    for (int round = 0; round < cases; ++round) {
        SCOPED_TRACE(round);
        const TestRules rules = random_rules(random);
        wfc::SolveOptions options{{1 + below(5), 1 + below(4)}, random(), round % 2 == 0};
        if (round % 3 == 0) {
            options.constraints.pins = {{{below(options.size.width), below(options.size.height)},
                                         static_cast<wfc::TileIndex>(below(rules.size()))}};
        }
        Cells scratch(options.size);
        const auto solved = solve(rules.build(), options);
        ASSERT_EQ(solved.has_value(), brute_force(rules, options, scratch));
        if (solved) {
            ASSERT_EQ(rules.forbidden_pairs(solved->tiles, options.wrap), 0);
            ++solvable;
            continue;
        }
        ASSERT_EQ(solved.error().code, ErrorCode::unsatisfiable);
        ASSERT_TRUE(scratch.bounds().contains(solved.error().cell.value()));
        options.wrap = false;
        ASSERT_EQ(solved.error().caused_by_wrapping, brute_force(rules, options, scratch));
        caused_by_wrapping += static_cast<int>(solved.error().caused_by_wrapping);
    }
    // Each verdict must have been put to the test.
    EXPECT_GT(solvable, cases / 5);
    EXPECT_LT(solvable, cases * 4 / 5);
    EXPECT_GT(caused_by_wrapping, cases / 50);
}

TEST(NoSolution, AnOddChequerboardIsBlamedOnWrappingAtAnySize) {
    const wfc::RuleSet set = colouring(2).build();
    for (const Size size : {Size{5, 5}, {4, 7}, {4095, 4096}, {4096, 4095}}) {
        const wfc::SolveError error = solve(set, {.size = size, .wrap = true}).error();
        EXPECT_EQ(error.code, ErrorCode::unsatisfiable);
        EXPECT_TRUE(error.caused_by_wrapping);
        EXPECT_EQ(error.tiles.size(), 2U);
        const std::string text = to_string(error);
        EXPECT_TRUE(contains(text, "cell " + to_string(error.cell.value())));
        EXPECT_TRUE(contains(text, in_quotes(set.name(error.tiles.at(0)))));
        EXPECT_TRUE(contains(text, "wrapping at this size is the cause"));
        EXPECT_TRUE(contains(text, "multiple of 2x2"));
    }
}

TEST(NoSolution, RulesThatFailInASmallSquareAreRefutedOnAHugeMap) {
    // Every side has a partner, but going right then down never agrees with down then right.
    const TestRules rules{{1, 1, 1},
                          [](int a, int b) { return b == (a + 1) % 3; },
                          [](int a, int b) { return b == (3 - a) % 3; }};
    const wfc::SolveError error =
        solve(rules.build(), {.size = {16'384, 16'384}, .wrap = true}).error();
    EXPECT_EQ(error.code, ErrorCode::unsatisfiable);
    EXPECT_FALSE(error.caused_by_wrapping);
}

TEST(NoSolution, WhatCannotBeProvedEndsWhenTheBudgetDoes) {
    // Dominoes cannot cover an odd area, but no local search can see that.
    const wfc::SolveError error =
        solve(dominoes().build(), {.size = {25, 25}, .wrap = true}).error();
    EXPECT_EQ(error.code, ErrorCode::budget_exhausted);
    EXPECT_TRUE(error.cell);
    EXPECT_FALSE(error.tiles.empty());
    EXPECT_TRUE(contains(to_string(error), "wrapping at this size is the likely cause"));
}

}  // namespace
}  // namespace tileloom::testing
