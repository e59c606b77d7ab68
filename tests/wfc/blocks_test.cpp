#include <gtest/gtest.h>

#include <algorithm>

#include "blocks/block_layout.hpp"
#include "support/test_rules.hpp"

namespace tileloom::testing {
namespace {

TEST(Blocks, LargeMapsAreValidWithAndWithoutASelfFittingTile) {
    for (const TestRules& rules : {caves(), contours(), colouring(3), dominoes()}) {
        const wfc::RuleSet set = rules.build();
        for (const Size size : {Size{300, 258}, {6, 12'000}, {1302, 54}}) {
            for (const bool wrap : {false, true}) {
                SCOPED_TRACE(::testing::Message()
                             << rules.size() << " tiles, " << size.width << " " << wrap);
                const auto solved = solve(set, {size, 1, wrap});
                ASSERT_TRUE(solved) << to_string(solved.error());
                EXPECT_EQ(rules.forbidden_pairs(solved->tiles, wrap), 0);
                EXPECT_EQ(solved->unsolved_blocks, 0U);
            }
        }
    }
}

TEST(Blocks, ASizeThatNoPeriodDividesIsSolvedWhole) {
    const TestRules rules = colouring(4);
    const auto solved = solve(rules.build(), {{263, 257}, 1, true});
    EXPECT_EQ(rules.forbidden_pairs(solved->tiles, true), 0);
}

TEST(Blocks, NoRowOrColumnShowsASeam) {
    const wfc::RuleSet set = caves().build();
    const auto whole = tile_mix(solve(set, {{256, 256}, 1, true})->tiles, 16);
    const Cells wide = solve(set, {{4096, 256}, 1, true})->tiles;
    const Cells tall = solve(set, {{256, 4096}, 1, true})->tiles;
    EXPECT_LT(total_variation(tile_mix(wide, 16), whole), 0.03);
    // A line of background would be over 0.5 away.
    for (int line = 0; line < 256; ++line) {
        std::vector<double> row(16);
        std::vector<double> column(16);
        for (int along = 0; along < 4096; ++along) {
            row[wide[{along, line}]] += 1.0 / 4096;
            column[tall[{line, along}]] += 1.0 / 4096;
        }
        EXPECT_LT(total_variation(row, whole), 0.08) << line;
        EXPECT_LT(total_variation(column, whole), 0.08) << line;
    }
}

/// Adds a last tile that fits only itself.
TestRules with_void(TestRules rules, double weight) {
    const int last = rules.size();
    rules.weights.push_back(weight);
    for (Fits* fits : {&rules.fits_right, &rules.fits_below}) {
        *fits = [last, inner = *fits](int a, int b) {
            return a == last || b == last ? a == b : inner(a, b);
        };
    }
    return rules;
}

TEST(Blocks, ATileThatOnlyFitsItselfIsNotTakenAsTheBackground) {
    const auto solved = solve(with_void(colouring(3), 0.001).build(), {{300, 300}, 1, true});
    EXPECT_EQ(std::ranges::count(solved->tiles.cells(), 3), 0);
}

TEST(Blocks, ThoseThatStayPlainAreValidAndCounted) {
    // Dominoes cannot cover an odd area, which leaves only the void.
    const TestRules rules = with_void(dominoes(), 1e-9);
    const auto solved = solve(rules.build(), {{41, 41}, 1, true});
    ASSERT_TRUE(solved);
    EXPECT_EQ(rules.forbidden_pairs(solved->tiles, true), 0);
    EXPECT_GT(solved->unsolved_blocks, 0U);
}

/// Counts the writers of each cell in a phase, and fails if a block's ring has another one.
void expect_independent(const std::vector<wfc::Block>& phase, int length, bool wrap) {
    std::vector<int> writers(length);
    for (const wfc::Block& block : phase) {
        for (int x = block.x.begin; x < block.x.end; ++x)
            EXPECT_EQ(++writers[floor_mod(x, length)], 1);
    }
    for (const wfc::Block& block : phase) {
        for (const int ring : {block.x.begin - 1, block.x.end}) {
            if (block.x.loops || (!wrap && (ring < 0 || ring >= length))) continue;
            EXPECT_EQ(writers[floor_mod(ring, length)], 0);
        }
    }
}

TEST(Blocks, PartsCoverTheMapOnceAndNeverTouchWithinAPhase) {
    for (int length = 1; length < 200; ++length) {
        for (const bool wrap : {false, true}) {
            SCOPED_TRACE(length);
            std::vector<int> owners(length);
            for (const auto& phase :
                 cut_into_phases(wfc::whole_map_block({length, 1}, wrap), 14, 3)) {
                expect_independent(phase, length, wrap);
                for (const wfc::Block& block : phase) {
                    for (int x = block.x.core_begin; x < block.x.core_end; ++x) ++owners.at(x);
                }
            }
            EXPECT_EQ(std::ranges::count(owners, 1), length);
        }
    }
}

TEST(Blocks, LinesThatNeverEndStillCrossALargeMap) {
    TestRules roads = wang({{0, 0, 0, 0}, {0, 1, 0, 1}, {1, 0, 1, 0}, {1, 1, 1, 1}});
    for (const double grass : {40, 1}) {
        roads.weights = {grass, 5, 5, 1};
        const wfc::RuleSet set = roads.build();
        const Cells tiles = solve(set, {{300, 300}, 1, true})->tiles;
        EXPECT_GT(tile_mix(tiles, 4)[1], 0.03);
        EXPECT_GT(tile_mix(tiles, 4)[2], 0.03);
        EXPECT_NE(tiles, solve(set, {{300, 300}, 2, true})->tiles);
    }
}

}  // namespace
}  // namespace tileloom::testing
