#include <tileloom/autotile/autotile.hpp>

#include <span>

#include <tileloom/core/cells_in.hpp>
#include "lattice.hpp"
#include "platform/prefetch.hpp"
#include "wang_pass.hpp"

namespace tileloom {
namespace {

/// Up to this many cells are retiled in one write, wherever chunks end.
constexpr std::int64_t small_area = 64;

Result<AutotileReport> run_pass(TileLayer& layer, std::span<const Rect> areas, const WangSet& set,
                                const AutotileOptions& options) {
    if (const Status grid = detail::check_four_sided(layer.projection()); !grid)
        return grid.error();
    if (const Status known = set.check(layer.tilesets()); !known) return known.error();
    if (const Status fetched = detail::fetch_around(layer, areas, 1); !fetched)
        return fetched.error();
    return detail::WangPass(layer, set, options).run(areas);
}

/// In a large layer the rows around an edit miss the cache, so load them while the pass sets up.
void prefetch_rows_around(const TileLayer& layer, Point cell) {
    const Chunk* chunk = layer.find_chunk(layer.chunk_of(cell));
    if (chunk == nullptr) return;
    const Rect rows =
        intersection(chunk->area, detail::grown_within(layer, Rect::at(cell, {1, 1}), 2, 2));
    for (std::int32_t down = 0; down < rows.height; ++down)
        platform::prefetch(
            &chunk->tiles[chunk->index_of({rows.x + rows.width / 2, rows.y + down})]);
}

}  // namespace

Result<AutotileReport> autotile(TileLayer& layer, const WangSet& set,
                                const AutotileOptions& options) {
    return run_pass(layer, detail::chunk_areas(layer), set, options);
}

Result<AutotileReport> autotile_area(TileLayer& layer, Rect area, const WangSet& set,
                                     const AutotileOptions& options) {
    area = detail::grown_within(layer, area, 0, 0);
    if (area.empty()) return run_pass(layer, {}, set, options);
    if (area.size().area() <= small_area) return run_pass(layer, {&area, 1}, set, options);

    const auto areas = mapped(layer.chunks_touching(area),
                              [&](const Chunk* chunk) { return intersection(chunk->area, area); });
    return run_pass(layer, areas, set, options);
}

Result<AutotileReport> refresh_cell(TileLayer& layer, Point cell, const WangSet& set,
                                    const AutotileOptions& options) {
    prefetch_rows_around(layer, cell);
    const Projection& grid = layer.projection();
    if (!grid.is_staggered()) {
        const Rect around = detail::grown_within(layer, Rect::at(cell, {1, 1}), 1, 1);
        return autotile_area(layer, around, set, options);
    }
    std::vector<Rect> areas;
    for (const Point steps : CellsIn(Rect{-1, -1, 3, 3})) {
        const Point offset = detail::lattice_offset(grid, cell, steps);
        if (const auto near = detail::offset_within(layer, cell, offset))
            areas.push_back(Rect::at(*near, {1, 1}));
    }
    return run_pass(layer, areas, set, options);
}

}  // namespace tileloom
