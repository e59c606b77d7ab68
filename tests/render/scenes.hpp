#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>

#include <tileloom/render/cpu_renderer.hpp>

namespace tileloom::testing {

inline ImageSource source_of(const Image& image) {
    return {.size = image.size(), .pixels = std::make_shared<Image>(image)};
}

/// Its pixels have red 1, 2, 3 ... in reading order.
inline ImageSource numbered(Size size) {
    Image image(size);
    std::uint8_t number = 0;
    for (Color& pixel : image.cells()) pixel = {++number, 0, 0, 255};
    return source_of(image);
}

/// Returns its first tile. Without a tile size, the sheet is one tile.
inline Tile add_sheet(Map& map, const ImageSource& sheet, TilesetSettings settings = {}) {
    settings.name = std::to_string(map.tilesets().size());
    settings.sheet = sheet;
    if (settings.tile_size.empty()) settings.tile_size = sheet.size;
    return *Tile::pack(0, *map.add_tileset(*Tileset::create(std::move(settings))));
}

inline Map endless_map(Projection grid = {.cell_size = {2, 2}}) {
    return *Map::create({.projection = grid, .infinite = true});
}

inline Layer& layer_with(Map& map, Point cell, Tile tile, NewLayer where = {}) {
    Layer& layer = **map.add_tile_layer(std::move(where));
    EXPECT_TRUE(layer.tiles()->set_tile(cell, tile));
    return layer;
}

inline Tile turned(Tile tile, Orientation orientation) {
    return *Tile::pack(tile.id(), tile.tileset(), orientation);
}

/// The red channel, with a space between rows.
inline std::string reds(const Result<Image>& image) {
    if (!image) return image.error().message;
    std::string digits;
    for (std::int32_t y = 0; y < image->size().height; ++y) {
        if (y > 0) digits += ' ';
        for (const Color pixel : image->row(y)) digits += std::to_string(pixel.r);
    }
    return digits;
}

inline std::string reds(const Map& map, Rect view, const DrawOptions& options = {}) {
    return reds(render_on_cpu(map, view, options));
}

}  // namespace tileloom::testing
