#include <algorithm>
#include <set>

#include <tileloom/rules/splits.hpp>

#include "fixture.hpp"

namespace tileloom::rules::filter_tests {
namespace {

/// The centre is in the region, and the ring around it as its bits say.
Board ring_board(int ring) {
    Board board = blank_board({-1, -1, 3, 3});
    int bit = 0;
    for (const Point cell : cells_of(board.area()))
        board[dense][cell] = static_cast<std::uint8_t>(cell == Point{} ? 1 : (ring >> bit++) & 1);
    return board;
}

int count_regions(const Mask& mask) {
    Mask left = mask.copy();
    int regions = 0;
    for (const Point start : cells_of(left.area())) {
        regions += left[start];
        for (std::vector<Point> open{start}; !open.empty();) {
            const Point cell = open.back();
            open.pop_back();
            if (!left.area().contains(cell) || std::exchange(left[cell], 0) == 0) continue;
            for (const Side side : all_sides) open.push_back(cell + tileloom::step(side));
        }
    }
    return regions;
}

std::set<int> accepted_rings(LocalTest test) {
    const Matcher safe = removal_preserves_connectivity(dense, test);
    std::set<int> rings;
    for (int ring = 0; ring < 256; ++ring) {
        const bool accepted = is_safe_to_remove(static_cast<std::uint8_t>(ring), test);
        EXPECT_EQ(safe.at(ring_board(ring), Point{}), accepted) << ring;
        if (accepted) rings.insert(ring);
    }
    return rings;
}

TEST(Removal, AcceptsTheListedRings) {
    std::set<int> rings{3,   6,   7,   9,   11,  15,  20,  22,  23,  31,  40,  41,  43,
                        47,  63,  96,  104, 105, 107, 111, 127, 144, 148, 150, 151, 159,
                        191, 192, 208, 212, 214, 215, 223, 224, 232, 233, 235, 239, 240,
                        244, 246, 247, 248, 249, 251, 252, 253, 254, 255};
    EXPECT_EQ(accepted_rings(LocalTest::single_arc), rings);
    rings.insert({2,   8,   12,  13,  16,  17,  21,  34,  35,  38,  39,  44,  45,  48,
                  49,  52,  53,  54,  55,  64,  65,  68,  69,  97,  100, 101, 108, 109,
                  130, 131, 134, 135, 136, 137, 139, 140, 141, 143, 145, 149, 162, 163,
                  166, 167, 168, 169, 171, 172, 173, 175, 176, 177, 180, 181, 182, 183,
                  193, 196, 197, 209, 213, 225, 228, 229, 236, 237, 241, 245});
    EXPECT_EQ(accepted_rings(LocalTest::exact), rings);
}

TEST(Removal, TheExactTestAgreesWithAFloodFillOfEveryRing) {
    for (int ring = 0; ring < 256; ++ring) {
        Board board = ring_board(ring);
        const int before = count_regions(board[dense]);
        board[dense][{}] = 0;
        EXPECT_EQ(is_safe_to_remove(static_cast<std::uint8_t>(ring), LocalTest::exact),
                  count_regions(board[dense]) == before)
            << ring;
    }
}

TEST(Removal, NoSequenceOfRemovalsChangesTheNumberOfRegions) {
    for (const LocalTest test : {LocalTest::single_arc, LocalTest::exact}) {
        Board board = blank_board({-6, -6, 12, 12});
        board[dense] = (random(3) < 0.8).evaluate(board);
        const Matcher safe = Matcher(dense) && removal_preserves_connectivity(dense, test);
        const int regions = count_regions(board[dense]);
        Random dice(5);
        int removed = 0;
        for (int attempt = 0; attempt < 1000; ++attempt) {
            const Point cell = board[dense].cell_at(dice.below(144));
            if (!safe.at(board, cell)) continue;
            board[dense][cell] = 0;
            ++removed;
            ASSERT_EQ(count_regions(board[dense]), regions);
        }
        EXPECT_GT(removed, 15);
    }
}

TEST(Removal, CountsNoCellOffTheBoardAsInTheRegion) {
    for (const LocalTest test : {LocalTest::single_arc, LocalTest::exact}) {
        const auto by_ring = [&](const Board& board, Point cell) {
            int ring = 0;
            int bit = 0;
            for (const Point other : cells_of(grown(Rect::at(cell, {1, 1}), 1))) {
                if (other == cell) continue;
                ring |= (board.area().contains(other) ? board[dense][other] : 0) << bit++;
            }
            return is_safe_to_remove(static_cast<std::uint8_t>(ring), test);
        };
        expect_matches("removal", removal_preserves_connectivity(dense, test), by_ring);
    }
    const Board corridor = blank_board({0, 0, 3, 1});
    EXPECT_FALSE(removal_preserves_connectivity(everywhere()).at(corridor, Point{1, 0}));
}

}  // namespace
}  // namespace tileloom::rules::filter_tests
