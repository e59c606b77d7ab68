#include <tileloom/render/canvas.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

#include "boxes.hpp"

namespace tileloom {
namespace {

constexpr double tiled_block_side = 16;

void include_in(std::optional<Box>& total, Box box) {
    total = enclosing(total.value_or(box), box);
}

/// `cells` is in whole cells, and may be wider than a `Rect`.
Box staggered_canvas(const Projection& grid, Box cells) {
    const auto along_rows = [&](Vec2 v) { return grid.stagger_columns ? Vec2{v.y, v.x} : v; };
    const Vec2 box = along_rows(grid.cell_box({}).size());
    const double side = grid.kind == GridKind::hexagonal ? grid.hex_side : 0;
    const double tip = std::trunc((box.y - side) / 2);
    const Vec2 step{box.x, tip + side};
    const Vec2 count = along_rows(cells.size());
    const Vec2 extra{count.y > 1 ? box.x / 2 : 0, tip};
    return Box::at(grid.origin + cells.origin() * along_rows(step),
                   along_rows(count * step + extra));
}

Box canvas_of_cells(const Projection& grid, Box cells) {
    const Box exact = grid.is_staggered() ? staggered_canvas(grid, cells)
                                          : Affine::scaling(to_vec2(grid.logical_cell_size()))
                                                .then(grid.logical_to_display())
                                                .apply(cells);
    // Every side is a multiple of half a pixel, give or take the error of a division.
    const auto halves = [](double value) { return std::round(value * 2) / 2; };
    return {std::ceil(halves(exact.x)), std::ceil(halves(exact.y)), std::floor(halves(exact.width)),
            std::floor(halves(exact.height))};
}

Box whole_blocks(Rect cells) {
    const Vec2 block{tiled_block_side, tiled_block_side};
    const Box blocks = render::rounded_outwards(
        Box::at(to_vec2(cells.origin()) / block, to_vec2(cells.size()) / block));
    return Box::at(blocks.origin() * block, blocks.size() * block);
}

/// Tiled starts an infinite isometric canvas at x + y half cells, where the cells start at x - y,
/// and so may cut tiles off. This keeps to its place as nearly as shows them all.
double isometric_left(const Map& map, Box blocks, double width) {
    double left = (blocks.x + blocks.y) * map.projection().cell_size.width / 2;
    for (const Layer& layer : map.layers()) {
        if (!layer.tiles()) continue;
        for (const Chunk* chunk : layer.tiles()->chunks()) {
            layer.tiles()->for_each_tile(chunk->area, [&](Point cell, Tile) {
                const Box box = layer.tiles()->projection().cell_box(cell);
                left = std::min(std::max(left, box.right() - width), box.x);
            });
        }
    }
    return render::nearest_whole(left);
}

Box infinite_canvas(const Map& map) {
    std::optional<Box> blocks;
    std::optional<Box> other_grids;
    for (const Layer& layer : map.layers()) {
        const TileLayer* tiles = layer.tiles();
        const Rect used = tiles ? tiles->used_area() : Rect{};
        if (used.empty()) continue;
        if (tiles->projection() == map.projection()) {
            include_in(blocks, whole_blocks(used));
        } else {
            include_in(other_grids, canvas_of_cells(tiles->projection(), whole_blocks(used)));
        }
    }
    if (!blocks) return other_grids.value_or(canvas_of_cells(map.projection(), {0, 0, 1, 1}));
    const Box canvas = canvas_of_cells(map.projection(), *blocks);
    if (other_grids) return enclosing(canvas, *other_grids);
    if (map.projection().kind != GridKind::isometric) return canvas;
    return {isometric_left(map, *blocks, canvas.width), canvas.y, canvas.width, canvas.height};
}

Box canvas_before_offsets(const Map& map) {
    if (map.frame) return to_box(*map.frame);
    if (map.settings().infinite) return infinite_canvas(map);
    return canvas_of_cells(map.projection(), Box::at({}, to_vec2(map.size())));
}

}  // namespace

Box canvas_of(const Map& map) {
    const Box canvas = canvas_before_offsets(map);
    if (map.frame) return canvas;
    Box offsets;
    for (const Layer& layer : map.layers()) {
        if (layer.is_group()) continue;
        const Box offset = Box::at(layer.effective_style().offset, {});
        offsets = enclosing(offsets, render::rounded_outwards(offset));
    }
    return Box::at(canvas.origin() + offsets.origin(), canvas.size() + offsets.size());
}

Box canvas_of(std::span<const Map> world) {
    std::optional<Box> canvas;
    for (const Map& map : world)
        include_in(canvas, canvas_before_offsets(map).moved(to_vec2(map.place.position)));
    return canvas.value_or(Box{});
}

}  // namespace tileloom
