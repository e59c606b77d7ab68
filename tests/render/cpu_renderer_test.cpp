#include <gtest/gtest.h>

#include <tileloom/render/cpu_renderer.hpp>

namespace tileloom {
namespace {

/// A map of 2x2 cells, whose one tile has pixels with red 1, 2, 3 ... in reading order.
Map numbered_map(Size tile, std::uint8_t alpha = 255) {
    Image sheet(tile);
    std::uint8_t number = 0;
    for (Color& pixel : sheet.cells()) pixel = {++number, 200, 0, alpha};
    Map map = *Map::create({{2, 2}, {.cell_size = {2, 2}}});
    EXPECT_TRUE(map.add_tileset(*Tileset::create(
        {.sheet = ImageSource{.size = tile, .pixels = std::make_shared<Image>(sheet)},
         .tile_size = tile})));
    return map;
}

Layer& place(Map& map, Point cell, Orientation orientation = {}) {
    Layer& layer = **map.add_tile_layer({}, {});
    EXPECT_TRUE(layer.tiles()->set_tile(cell, *Tile::pack(0, 0, orientation)));
    return layer;
}

std::string reds(const Map& map, Rect view) {
    const Image image = *render_on_cpu(map, view);
    std::string digits;
    for (const Color pixel : image.cells()) digits += std::to_string(pixel.r);
    return digits;
}

TEST(CpuRenderer, DrawsAllEightOrientationsAsTiledDoes) {
    const std::array<const char*, 8> expected{"1234", "2143", "3412", "4321",
                                              "1324", "3142", "2413", "4231"};
    for (int bits = 0; bits < 8; ++bits) {
        Map map = numbered_map({2, 2});
        place(map, {0, 0}, {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0});
        EXPECT_EQ(reds(map, {0, 0, 2, 2}), expected[bits]);
    }
}

TEST(CpuRenderer, ATallTileStandsOnItsCellAndShowsInAViewAbove) {
    Map map = numbered_map({2, 4});
    place(map, {-1, 1});
    EXPECT_EQ(reds(map, {-2, 0, 3, 4}), "120340560780");
    EXPECT_EQ(reds(map, {-1, 1, 1, 1}), "4");
}

TEST(CpuRenderer, BlendsLayersInOrderAndSkipsHiddenOnes) {
    Map map = numbered_map({2, 2}, 128);
    place(map, {0, 0});
    Layer& upper = place(map, {0, 0});
    EXPECT_EQ(((*render_on_cpu(map, {0, 0, 1, 1}))[{0, 0}].a), 192);
    EXPECT_NEAR(((*render_on_cpu(map, {0, 0, 1, 1}))[{0, 0}].g), 200, 1);
    upper.style.visible = false;
    EXPECT_EQ(((*render_on_cpu(map, {0, 0, 1, 1}))[{0, 0}].a), 128);
}

TEST(CpuRenderer, ATilesetWithoutPixelsIsAnError) {
    Map map = *Map::create({{1, 1}, {.cell_size = {2, 2}}});
    ASSERT_TRUE(map.add_tileset(
        *Tileset::create({.sheet = ImageSource{.size = {2, 2}}, .tile_size = {2, 2}})));
    place(map, {0, 0});
    EXPECT_FALSE(render_on_cpu(map, {0, 0, 2, 2}));
}

}  // namespace
}  // namespace tileloom
