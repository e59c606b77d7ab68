#include <tileloom/render/canvas.hpp>

#include <cmath>
#include <optional>

#include "boxes.hpp"
#include "cell_rounding.hpp"
#include "sprites.hpp"

namespace tileloom {
namespace {

/// `cells` is in whole cells, and may be wider than a `Rect`.
Box staggered_canvas(const Projection& grid, Box cells) {
    const auto along_rows = [&](Vec2 v) { return grid.stagger_columns ? Vec2{v.y, v.x} : v; };
    const Vec2 box = along_rows(grid.cell_box({}).size());
    const double side = grid.kind == GridKind::hexagonal ? grid.hex_side : 0;
    const double tip = (box.y - side) / 2;
    const Vec2 step{box.x, tip + side};
    const Vec2 count = along_rows(cells.size());
    const Vec2 extra{count.y > 1 ? box.x / 2 : 0, tip};
    const bool lone_row_is_shifted =
        count.y == 1 && grid.is_shifted(floor_to_point(cells.origin()));
    const Vec2 indent{lone_row_is_shifted ? box.x / 2 : 0, 0};
    return Box::at(grid.origin + cells.origin() * along_rows(step) + along_rows(indent),
                   along_rows(count * step + extra));
}

Box canvas_of_cells(const Projection& grid, Box cells) {
    if (grid.is_staggered()) return render::rounded_outwards(staggered_canvas(grid, cells));
    const Box logical = Affine::scaling(to_vec2(grid.logical_cell_size())).apply(cells);
    const Box exact = grid.logical_to_display().apply(logical);
    // Tiled keeps the error of the skew's division, so an oblique canvas may be a pixel larger.
    if (grid.kind != GridKind::isometric) return render::rounded_outwards(exact);
    // Every side is a multiple of half a pixel, give or take the error of a division.
    const auto halves = [](double value) { return std::round(value * 2) / 2; };
    return {std::ceil(halves(exact.x)), std::ceil(halves(exact.y)), std::floor(halves(exact.width)),
            std::floor(halves(exact.height))};
}

Box infinite_canvas(const Map& map) {
    std::optional<Box> blocks;
    std::optional<Box> other_grids;
    for (const Layer& layer : map.layers()) {
        const TileLayer* tiles = layer.tiles();
        const Rect used = tiles ? tiles->used_area() : Rect{};
        if (used.empty()) continue;
        if (tiles->projection() == map.projection()) {
            render::include(blocks, render::whole_blocks(used));
        } else {
            render::include(other_grids,
                            canvas_of_cells(tiles->projection(), render::whole_blocks(used)));
        }
    }
    if (!blocks) return other_grids.value_or(canvas_of_cells(map.projection(), {0, 0, 1, 1}));
    const Box canvas = canvas_of_cells(map.projection(), *blocks);
    return other_grids ? enclosing(canvas, *other_grids) : canvas;
}

Box canvas_before_offsets(const Map& map) {
    if (map.frame) return to_box(*map.frame);
    if (map.settings().infinite) return infinite_canvas(map);
    return canvas_of_cells(map.projection(), Box::at({}, to_vec2(map.size())));
}

/// An image that repeats along an axis does not widen the canvas along it.
Box widened_for(const ImageLayer& layer, Vec2 offset, Box canvas) {
    const auto backdrop = render::backdrop_of(layer, Affine::translation(offset), canvas);
    Box image = backdrop ? backdrop->fill : Box::at(offset, {});
    if (layer.repeat_x) image = {canvas.x, image.y, 0, image.height};
    if (layer.repeat_y) image = {image.x, canvas.y, image.width, 0};
    return enclosing(canvas, render::rounded_outwards(image));
}

}  // namespace

Box canvas_of(const Map& map) {
    Box canvas = canvas_before_offsets(map);
    if (map.frame) return canvas;
    Box offsets;
    for (const Layer& layer : map.layers()) {
        const Vec2 offset = layer.effective_style().offset;
        if (const ImageLayer* image = layer.image()) canvas = widened_for(*image, offset, canvas);
        if (layer.tiles())
            offsets = enclosing(offsets, render::rounded_outwards(Box::at(offset, {})));
    }
    return Box::at(canvas.origin() + offsets.origin(), canvas.size() + offsets.size());
}

Box canvas_of(const Map& map, Rect cells) {
    return render::rounded_outwards(map.projection().bounds(cells));
}

Box canvas_of(std::span<const Map> world) {
    std::optional<Box> canvas;
    for (const Map& map : world)
        render::include(canvas, canvas_before_offsets(map).moved(to_vec2(map.place.position)));
    return canvas.value_or(Box{});
}

}  // namespace tileloom
