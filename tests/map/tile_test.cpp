#include <gtest/gtest.h>

#include <vector>

#include <tileloom/map/tile.hpp>

namespace tileloom {
namespace {

std::vector<Orientation> all_orientations() {
    std::vector<Orientation> all(8);
    for (int bits = 0; bits < 8; ++bits)
        all[bits] = {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
    return all;
}

TEST(Tile, HasTheDocumentedBits) {
    static_assert(sizeof(Tile) == 4);
    EXPECT_EQ(Tile().word(), 0U);
    EXPECT_EQ(Tile::pack(0)->word(), 1U);
    EXPECT_EQ(Tile::pack(1'048'574, 255)->word(), 0x0fffffffU);
    EXPECT_EQ(Tile::pack(0, 0, {.hex_turn = true})->word(), 0x10000001U);
    EXPECT_EQ(Tile::pack(0, 0, {.flip_x = true})->word(), 0x20000001U);
    EXPECT_EQ(Tile::pack(0, 0, {.flip_y = true})->word(), 0x40000001U);
    EXPECT_EQ(Tile::pack(0, 0, {.transpose = true})->word(), 0x80000001U);
    EXPECT_TRUE(Tile::from_word(0xfff00000).empty());
}

TEST(Tile, UnpacksWhatWasPackedAndRefusesWhatDoesNotFit) {
    for (const Orientation orientation : all_orientations()) {
        const Tile tile = *Tile::pack(777'777, 200, orientation);
        EXPECT_EQ(tile.id(), 777'777U);
        EXPECT_EQ(tile.tileset(), 200U);
        EXPECT_EQ(tile.orientation(), orientation);
    }
    EXPECT_FALSE(Tile::pack(1'048'575));
    EXPECT_FALSE(Tile::pack(0, 256));
}

TEST(Orientation, TransposeThenFlipXTurnsClockwise) {
    constexpr Orientation turn{.flip_x = true, .transpose = true};
    EXPECT_EQ(Orientation::quarter_turns(1), turn);
    EXPECT_EQ(Orientation::quarter_turns(-3), turn);
    EXPECT_EQ(turn.apply(Side::up), Side::right);
    EXPECT_EQ(turn.apply(Size{4, 2}), (Size{2, 4}));
    EXPECT_EQ(turn.apply({0, 0}, {4, 2}), (Point{1, 0}));
    EXPECT_FALSE(turn.mirrors());
}

TEST(Orientation, ComposesAndInvertsAsItsPixelsAndSidesMove) {
    constexpr Size size{5, 3};
    for (const Orientation a : all_orientations()) {
        EXPECT_EQ(a.then(a.inverse()), Orientation{});
        for (const Side side : all_sides) {
            EXPECT_EQ(a.apply(Point{1, 1} + step(side), {3, 3}),
                      (Point{1, 1} + step(a.apply(side))));
        }
        for (const Orientation b : all_orientations()) {
            EXPECT_EQ(a.then(b).apply({1, 0}, size), b.apply(a.apply({1, 0}, size), a.apply(size)));
        }
    }
}

}  // namespace
}  // namespace tileloom
