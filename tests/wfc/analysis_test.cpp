#include <gtest/gtest.h>

#include <tileloom/wfc/analysis.hpp>

#include "support/test_rules.hpp"

namespace tileloom::testing {
namespace {

using Tiles = std::vector<wfc::TileIndex>;

TEST(Analysis, SoundRulesHaveNoFindings) {
    for (const TestRules& rules : {caves(), dominoes(), contours(), colouring(2)}) {
        const wfc::Analysis analysis = analyse(rules.build());
        EXPECT_TRUE(analysis.unmatched.empty());
        EXPECT_TRUE(analysis.unplaceable.empty());
    }
}

TEST(Analysis, FindsADeadSideAndTheTilesThatDependOnIt) {
    const wfc::Analysis analysis =
        analyse(wang({{0, 0, 0, 0}, {0, 1, 0, 0}, {0, 2, 0, 1}}).build());
    EXPECT_EQ(analysis.unmatched, (std::vector<wfc::TileSide>{{2, Side::right}}));
    EXPECT_EQ(analysis.unplaceable, Tiles{1});
}

TEST(Analysis, FindsTilesWhoseSidesAllFitButNotTogether) {
    // Three corners of a 2x2 house, and a fourth that fits each of them only with the wrong other
    // side.
    const wfc::Analysis analysis = analyse(
        wang({{0, 0, 0, 0}, {0, 1, 2, 0}, {0, 0, 3, 1}, {2, 4, 0, 0}, {3, 0, 0, 0}, {0, 0, 0, 4}})
            .build());
    EXPECT_TRUE(analysis.unmatched.empty());
    EXPECT_EQ(analysis.unplaceable, Tiles({1, 2, 3, 4, 5}));
}

}  // namespace
}  // namespace tileloom::testing
