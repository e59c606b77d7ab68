#include <tileloom/rules/prune.hpp>

#include <gtest/gtest.h>

#include "drawn_boards.hpp"

namespace tileloom::rules::plain {
namespace {

std::string pruned(std::string_view row, const Prune& plan) {
    Board board = drawn_board({row});
    EXPECT_TRUE(run(board, prune_regions("p", plan)));
    return drawing_of(board[ground])[0];
}

TEST(Prune, ARegionStaysOnlyIfItPassesEveryTest) {
    constexpr std::string_view row = "o#.o#...x...";
    EXPECT_EQ(pruned(row, {.smaller_than = 2}), "##..#...#...");
    EXPECT_EQ(pruned(row, {.without = other}), ".#..########");
    EXPECT_EQ(pruned(row, {.keep_largest = true}), "#####...####");
    EXPECT_EQ(pruned(row, {.without = other, .keep_largest = true}), "##..########");
    EXPECT_EQ(pruned(row, {.smaller_than = 4, .keep_largest = true}), "############");
}

TEST(Prune, FillsSmallHoles) {
    EXPECT_EQ(pruned(".#.##.###", {.smaller_than = 3, .holes = true}), "......###");
}

TEST(Prune, RemovesJustTheSmallRegionsThatAFloodFillFinds) {
    Board board = speckled_board({-20, -90, 70, 150}, 0.55, 0);
    Mask expected = board[ground].copy();
    std::uint64_t removed = 0;
    for (const std::vector<Point>& region : regions_of(expected)) {
        if (region.size() >= 12) continue;
        for (const Point cell : region) expected[cell] = 0;
        removed += region.size();
    }
    EXPECT_EQ(*run(board, prune_regions("p", {ground, 12})), removed);
    EXPECT_TRUE(board[ground] == expected);
}

TEST(Prune, BySizeAloneAnyWindowCanBeMadeAlone) {
    Stage stage = prune_regions("p", {ground, 2});
    EXPECT_EQ(seams_of(stage, far_away, 0.4, 0), 0);
    --stage.access.reach;
    EXPECT_GT(seams_of(stage, far_away, 0.4, 0), 0);
    EXPECT_TRUE(prune_regions("p", {.keep_largest = true}).access.whole_board);
    EXPECT_TRUE(prune_regions("p", {.without = other}).access.whole_board);
    EXPECT_TRUE(prune_regions("p", {.smaller_than = 100'000}).access.whole_board);
}

}  // namespace
}  // namespace tileloom::rules::plain
