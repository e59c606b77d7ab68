#include "visible_cells.hpp"

#include <algorithm>
#include <limits>

#include <tileloom/core/cells_in.hpp>

#include "boxes.hpp"
#include "cell_rounding.hpp"

namespace tileloom::render {
namespace {

/// The most that a frame of an animation is enlarged, to fill the tile that it stands for.
Vec2 largest_frame_scale(const Tileset& tileset) {
    Vec2 most{1, 1};
    for (const auto& [id, tile] : tileset.settings().tiles) {
        for (const Frame& frame : tile.animation) {
            if (!tileset.contains(id) || !tileset.contains(frame.id)) continue;
            const Size size = tileset.picture(frame.id).source.size();
            if (size.empty()) continue;
            const Vec2 scale = to_vec2(tileset.picture(id).source.size()) / to_vec2(size);
            most = {std::max(most.x, scale.x), std::max(most.y, scale.y)};
        }
    }
    return most;
}

/// Where a tileset's pictures can land however they are turned, from a cell's bottom left corner.
Box reach_of(const Tileset& tileset, const Projection& grid) {
    const TilesetSettings& settings = tileset.settings();
    const Vec2 size = to_vec2(settings.fit_to_cell ? grid.cell_size : tileset.largest_tile());
    const double side = std::max(size.x, size.y);
    // Turned about its centre, a box passes its longer side by under three quarters of it.
    const double swing = grid.kind == GridKind::hexagonal ? side * 0.75 : 0;
    const Box reach{-swing, -side - swing, side + 2 * swing, side + 2 * swing};

    Vec2 offset = to_vec2(settings.draw_offset);
    // The offset is scaled with the picture, and one in a collection may be a single pixel.
    if (settings.fit_to_cell) {
        offset = offset * size / (settings.sheet ? to_vec2(settings.tile_size) : Vec2{1, 1});
    } else if (!settings.sheet && offset != Vec2{}) {
        offset = offset * largest_frame_scale(tileset);
    }
    return enclosing(reach, reach.moved(offset));
}

/// Grows the view so that a cell's box overlaps it whenever the cell's tile might.
Box grown_by_overhang(const TileLayer& layer, Box view) {
    if (layer.projection().kind == GridKind::isometric) {
        constexpr Vec2 shift{CellRounding::most, CellRounding::most};
        view = Box::at(view.origin() - shift, view.size() + shift * 2);
    }
    const Vec2 cell = layer.projection().cell_box({}).size();
    Box reach = Box::at({}, cell);
    for (const auto& tileset : layer.tilesets())
        reach = enclosing(reach, reach_of(*tileset, layer.projection()).moved({0, cell.y}));
    return Box::at(view.origin() - (reach.origin() + reach.size() - cell),
                   view.size() + reach.size() - cell);
}

/// Whether `cells` may have been cut short at the limits of a `Rect`.
bool is_at_limit(Rect cells) {
    constexpr std::int32_t limit = std::numeric_limits<std::int32_t>::max();
    return cells.width == limit || cells.height == limit;
}

std::vector<const Chunk*> chunks_near(const TileLayer& layer, Box near) {
    const Projection& grid = layer.projection();
    const Rect area = grid.cells_touching(near);
    std::vector<const Chunk*> chunks =
        is_at_limit(area) ? layer.chunks() : layer.chunks_touching(area);
    if (grid.kind == GridKind::orthogonal && !is_at_limit(area)) return chunks;
    // On a slanted grid, most of `area` lies outside a wide view.
    std::erase_if(chunks, [&](const Chunk* chunk) {
        const Vec2 cell = grid.cell_box(chunk->area.origin()).size();
        const Box ground = grid.bounds(chunk->area);
        return !overlap(Box::at(ground.origin() - cell, ground.size() + cell * 2), near);
    });
    return chunks;
}

}  // namespace

std::pair<std::int64_t, std::int64_t> rank_of(Point cell, const Projection& grid,
                                              RenderOrder order) {
    const std::int64_t x = cell.x;
    const std::int64_t y = cell.y;
    if (grid.kind == GridKind::isometric) return {x + y, x};
    if (grid.is_staggered()) return {2 * y + (grid.is_shifted(cell) ? 1 : 0), x};
    const bool up = order == RenderOrder::right_up || order == RenderOrder::left_up;
    const bool left = order == RenderOrder::left_down || order == RenderOrder::left_up;
    return {up ? -y : y, left ? -x : x};
}

std::vector<const Chunk*> visible_chunks(const TileLayer& layer, Box view) {
    return chunks_near(layer, grown_by_overhang(layer, view));
}

std::vector<VisibleCell> visible_cells(const TileLayer& layer, RenderOrder order, Box view) {
    const Projection& grid = layer.projection();
    const Box near = grown_by_overhang(layer, view);
    const Rect area = grid.cells_touching(near);
    const bool unlimited = is_at_limit(area);

    std::vector<VisibleCell> cells;
    for (const Chunk* chunk : chunks_near(layer, near)) {
        const Rect piece = unlimited ? chunk->area : intersection(chunk->area, area);
        for (const Point step : CellsIn(piece.size())) {
            const Point cell = piece.origin() + step;
            const Tile tile = chunk->tiles[chunk->index_of(cell)];
            if (tile.empty() || !overlap(grid.cell_box(cell), near)) continue;
            cells.push_back({rank_of(cell, grid, order), cell, tile});
        }
    }
    std::ranges::sort(cells, {}, &VisibleCell::rank);
    return cells;
}

}  // namespace tileloom::render
