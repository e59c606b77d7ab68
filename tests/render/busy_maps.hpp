#pragma once

#include <cmath>

#include <tileloom/core/random.hpp>

#include "render/scenes.hpp"

namespace tileloom::testing {

/// With `least_alpha` at 255, it is opaque.
inline ImageSource speckled(Size size, std::uint8_t least_alpha = 255) {
    Random random(size.area() + least_alpha);
    const auto byte = [&] { return static_cast<std::uint8_t>(random.below(256)); };
    Image image(size);
    for (Color& pixel : image.cells())
        pixel = {byte(), byte(), byte(), std::max(byte(), least_alpha)};
    return source_of(image);
}

/// Two tiles of that size, which are each other's animation.
inline Tile add_animated_sheet(Map& map, Size tile, std::uint8_t least_alpha = 255,
                               Point offset = {}) {
    return add_sheet(map, speckled({2 * tile.width, tile.height}, least_alpha),
                     {.tile_size = tile,
                      .draw_offset = offset,
                      .tiles = {{0, {.animation = {{0, 100}, {1, 100}}}}}});
}

/// In small chunks. Each cell of `area` has one of `tiles`, which `turn` turns at random.
inline Layer& scatter(Map& map, Rect area, const std::vector<Tile>& tiles, bool turn = true) {
    Layer& layer = **map.add_tile_layer({"tiles"}, {.chunk_size = {4, 4}});
    Random random(map.layers().size());
    for (Point at; at.y < area.height; ++at.y) {
        for (at.x = 0; at.x < area.width; ++at.x) {
            const Tile tile = tiles[random.below(static_cast<std::uint32_t>(tiles.size()))];
            const std::uint32_t bits = turn ? random.below(8) : 0;
            if (tile.empty()) continue;
            EXPECT_TRUE(layer.tiles()->set_tile(
                area.origin() + at,
                turned(tile, {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0})));
        }
    }
    return layer;
}

/// One on each grid and in each render order, with tiles that fit, are tall, or stick out all
/// round; with fractional offsets, a tint, tile objects and a repeating image.
inline std::vector<Map> busy_maps(Point corner = {-6, -6}) {
    std::vector<Map> maps;
    const auto add = [&](Projection grid, RenderOrder order = RenderOrder::right_down) {
        Map& map = maps.emplace_back(endless_map(grid));
        map.render_order = order;
        const Tile plain = add_animated_sheet(map, grid.cell_size);
        const Tile other = add_animated_sheet(map, grid.cell_size, 128);
        const Tile tall = add_animated_sheet(map, {grid.cell_size.width, 19}, 200);
        const Tile wide = add_animated_sheet(map, {13, 11}, 100, {-3, 2});
        Layer& sky = **map.add_image_layer({"sky"});
        *sky.image() = {speckled({7, 5}), true, true};
        sky.style.offset = {1.25, -2};
        const Rect area = Rect::at(corner, {13, 13});
        scatter(map, area, {plain, other, plain.with_id(1), {}});
        scatter(map, area, {tall, plain, other, {}, {}, {}}, false).style.offset = {0.5, -1.25};
        scatter(map, {corner.x + 2, corner.y + 2, 5, 5}, {wide, other, {}}).style.tint = {255, 128,
                                                                                          64, 200};
        Layer& things = **map.add_object_layer({"things"});
        things.style.opacity = 0.6;
        for (const Point cell : {Point{3, 5}, Point{4, 4}, Point{9, 2}}) {
            things.objects()->objects.push_back(
                {.shape = {.kind = ShapeKind::tile,
                           .position = grid.pixel_to_logical(grid.cell_to_pixel(corner + cell)),
                           .size = {13, 11}},
                 .tile = wide});
        }
    };
    for (const RenderOrder order : {RenderOrder::right_down, RenderOrder::right_up,
                                    RenderOrder::left_down, RenderOrder::left_up})
        add({.cell_size = {8, 8}}, order);
    add({GridKind::isometric, {16, 8}});
    add({GridKind::isometric, {15, 7}});
    add({GridKind::staggered, {16, 8}});
    add({.kind = GridKind::hexagonal,
         .cell_size = {10, 8},
         .stagger_columns = true,
         .hex_side = 4});
    add({.kind = GridKind::oblique, .cell_size = {8, 8}, .skew = {3, 0}});
    return maps;
}

/// Whole pixels within such a map.
inline Box middle_of(const Map& map, Point corner = {-6, -6}) {
    const Vec2 centre = map.projection().cell_to_pixel(corner + Point{6, 6});
    return {std::floor(centre.x) - 45, std::floor(centre.y) - 40, 91, 80};
}

}  // namespace tileloom::testing
