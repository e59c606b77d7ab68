#include <tileloom/core/random.hpp>
#include <tileloom/map/map.hpp>

#include "map/layers.hpp"

namespace tileloom::testing {
namespace {

std::vector<Projection> every_grid() {
    std::vector<Projection> grids{
        {GridKind::orthogonal, {10, 7}},
        {GridKind::isometric, {63, 31}},
        {.kind = GridKind::oblique, .cell_size = {16, 12}, .skew = {5, -3}}};
    for (int i = 0; i < 8; ++i) {
        grids.push_back({i < 4 ? GridKind::staggered : GridKind::hexagonal,
                         {29, 32},
                         {},
                         i % 2 == 0,
                         i % 4 < 2,
                         14});
    }
    for (Projection& grid : grids) grid.origin = {100, -37};
    return grids;
}

TEST(Projection, FollowsTheIsometricExampleOfTheSpecification) {
    const Projection grid{GridKind::isometric, {64, 32}, {128, 0}};
    EXPECT_EQ(grid.cell_to_pixel({2, 1}), (Vec2{160, 48}));
    EXPECT_EQ(grid.pixel_to_logical({160, 48}), (Vec2{64, 32}));
    EXPECT_EQ(grid.logical_to_pixel({64, 32}), (Vec2{160, 48}));
    EXPECT_EQ(grid.bounds({0, 0, 3, 4}), (Box{0, 0, 224, 112}));
    EXPECT_EQ(grid.logical_offset({32, 16}), (Vec2{32, 0}));
}

TEST(Projection, ACellOwnsItsFirstCornerAndItsCentre) {
    for (const Projection& grid : every_grid()) {
        for (int i = 0; i < 41 * 41; ++i) {
            const Point cell{i % 41 - 20, i / 41 - 20};
            const Box box = grid.bounds(Rect::at(cell, {1, 1}));
            ASSERT_EQ(grid.pixel_to_cell(box.origin() + box.size() * 0.5), cell)
                << name_of(grid.kind);
            if (grid.is_staggered()) continue;
            ASSERT_EQ(grid.pixel_to_cell(grid.cell_to_pixel(cell)), cell);
            ASSERT_NE(grid.pixel_to_cell(grid.cell_to_pixel(cell) - Vec2{0, 0.01}), cell);
        }
    }
}

TEST(Projection, HexagonsAndDiamondsPickTheirOwnArea) {
    Random random(3);
    for (const Projection& grid : every_grid()) {
        for (int trial = 0; trial < 200 && grid.is_staggered(); ++trial) {
            const Vec2 pixel{random.below(40'000) / 100.0 - 200,
                             random.below(40'000) / 100.0 - 200};
            const Vec2 away = pixel - grid.cell_to_pixel(grid.pixel_to_cell(pixel)) - Vec2{14, 16};
            const Vec2 share{std::abs(away.x) / 14, std::abs(away.y) / 16};
            if (grid.kind == GridKind::staggered) {
                EXPECT_LE(share.x + share.y, 1 + 1e-9);
                continue;
            }
            // Tiled picks by centres, whose areas pass the tips of these hexagons by under a fifth.
            const auto [across, along] = grid.stagger_columns ? Vec2{share.y, share.x} : share;
            const double tip = grid.stagger_columns ? 7.0 / 14 : 9.0 / 16;
            EXPECT_LE(across, 1 + 1e-9);
            EXPECT_LE(along + tip * across, 1.2);
        }
    }
}

TEST(Projection, CellsTouchingMissesNone) {
    const Box view{-33.5, 12, 70, 41};
    for (const Projection& grid : every_grid()) {
        const Rect found = grid.cells_touching(view);
        EXPECT_LT(found.size().area(), 200);
        for (int i = 0; i < 81 * 81; ++i) {
            const Point cell{i % 81 - 40, i / 81 - 40};
            const Box box = grid.cell_box(cell);
            const bool touches = box.x < view.right() && view.x < box.right() &&
                                 box.y < view.bottom() && view.y < box.bottom();
            ASSERT_TRUE(!touches || found.contains(cell)) << name_of(grid.kind);
        }
    }
}

TEST(Projection, CellsTouchingReachesTheLastCoordinates) {
    for (const Projection& grid : every_grid()) {
        for (const Point cell : {Point{INT32_MAX, INT32_MAX}, Point{INT32_MIN, INT32_MAX}}) {
            const Rect found = grid.cells_touching(grid.cell_box(cell));
            EXPECT_TRUE(found.contains(cell)) << name_of(grid.kind);
            EXPECT_LT(found.size().area(), 100);
        }
    }
}

TEST(Projection, SizesThatMakeNoGridAreRefused) {
    EXPECT_FALSE((Projection{.cell_size = {0, 8}}.check()));
    EXPECT_FALSE((Projection{GridKind::staggered, {1, 8}}.check()));
    EXPECT_FALSE(
        (Projection{.kind = GridKind::oblique, .cell_size = {8, 8}, .skew = {8, 8}}.check()));
}

TEST(Placement, ATurnedTileStandsOnTheBottomLeftOfItsCell) {
    const auto tall = *Tileset::create(
        {.sheet = ImageSource{.size = {16, 32}}, .tile_size = {16, 32}, .draw_offset = {1, -2}});
    const Affine placed = place_tile(Projection{}, Point{2, 3}, *tall,
                                     *Tile::pack(0, 0, Orientation::quarter_turns(1)));
    EXPECT_EQ(placed.apply(Box{0, 0, 16, 32}), (Box{33, 46, 32, 16}));
    EXPECT_EQ(placed.apply(Vec2{0, 0}), (Vec2{65, 46}));
}

TEST(Projection, KeepsFractionsAndGivesBoundsThatMayStartBelowZero) {
    const Projection grid{GridKind::isometric, {63, 30}};
    EXPECT_EQ(grid.logical_cell_size(), (Size{30, 30}));
    EXPECT_EQ(grid.bounds({0, 0, 2, 3}), (Box{-94.5, 0, 157.5, 75}));
    const Vec2 logical = grid.pixel_to_logical({-7.875, 3.75});
    EXPECT_NEAR(logical.x, 0, 1e-12);
    EXPECT_NEAR(logical.y, 7.5, 1e-12);
    EXPECT_NEAR(grid.logical_to_pixel({0.5, 0}).x, 0.525, 1e-12);
    EXPECT_EQ(grid.pixel_to_cell({0, -0.5}), (Point{-1, -1}));
}

TEST(Projection, ShiftsOddRowsByDefaultInCellsRoundedDownToEven) {
    Projection grid{GridKind::staggered, {33, 17}};
    EXPECT_EQ(grid.cell_to_pixel({2, 2}), (Vec2{64, 16}));
    EXPECT_EQ(grid.cell_to_pixel({2, -1}), (Vec2{80, -8}));
    grid.stagger_even = true;
    EXPECT_EQ(grid.cell_to_pixel({2, 2}), (Vec2{80, 16}));

    grid = {.kind = GridKind::hexagonal, .cell_size = {33, 17}, .hex_side = 8};
    EXPECT_EQ(grid.cell_to_pixel({2, 1}), (Vec2{80, 12}));
    grid.stagger_columns = true;
    EXPECT_EQ(grid.cell_to_pixel({1, 2}), (Vec2{20, 40}));
}

TEST(Projection, AHexagonKeepsItsSideAndHasTipsOfWholePixels) {
    Projection grid{.kind = GridKind::hexagonal, .cell_size = {16, 17}, .hex_side = 7};
    EXPECT_EQ(grid.cell_box({0, 10}), (Box{0, 120, 16, 17}));
    grid.stagger_columns = true;
    EXPECT_EQ(grid.cell_box({10, 0}), (Box{110, 0, 15, 16}));
}

TEST(Projection, StretchedHexagonsArePickedAsInTiled) {
    const Projection grid{
        .kind = GridKind::hexagonal, .cell_size = {19, 30}, .stagger_columns = true, .hex_side = 7};
    EXPECT_EQ(grid.pixel_to_cell({86, 59.75}), (Point{7, 1}));
    EXPECT_EQ(grid.pixel_to_cell({59.25, 57.5}), (Point{4, 1}));
}

TEST(Placement, IsometricArtStartsHalfACellLeftOfTheTopVertexAndRestsOnTheBase) {
    const auto tower =
        *Tileset::create({.sheet = ImageSource{.size = {64, 80}}, .tile_size = {64, 80}});
    const Projection grid{GridKind::isometric, {64, 32}, {128, 0}};
    EXPECT_EQ(place_tile(grid, Point{2, 1}, *tower, grass).apply(Box{0, 0, 64, 80}),
              (Box{128, 0, 64, 80}));
}

}  // namespace
}  // namespace tileloom::testing
