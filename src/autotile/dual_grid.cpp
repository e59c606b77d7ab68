#include <tileloom/autotile/autotile.hpp>

#include <utility>

#include <tileloom/autotile/corner_fit.hpp>
#include <tileloom/autotile/wang_tables.hpp>
#include <tileloom/core/cells_in.hpp>

#include "lattice.hpp"
#include "missing_cases.hpp"
#include "patterns.hpp"

namespace tileloom {
namespace {

Status check_dual(const TileLayer& data, const TileLayer& display, const WangSet& set) {
    if (&data == &display)
        return Error(ErrorCode::invalid_input, "a dual grid needs two different layers");
    if (set.kind() != WangKind::corner)
        return Error(ErrorCode::invalid_input, "a dual grid needs a corner set");
    for (const TileLayer* layer : {&data, &display}) {
        if (Status grid = detail::check_has_dual(layer->projection()); !grid) return grid;
    }
    return set.check(display.tilesets());
}

/// The corners of a display cell that lie over terrain. Nothing if no data cell under it has a
/// tile.
std::optional<std::uint8_t> corners_over_terrain(const TileLayer& data, Point cell,
                                                 const detail::WangTables& tables,
                                                 const AutotileOptions& options) {
    bool has_data = false;
    const TerrainPattern corners = detail::dual_pattern([&](Point offset) {
        const auto source = detail::under_dual(data, cell, offset, options.outside_is_same);
        const Tile tile = source ? data.tile_at(*source) : Tile{};
        if (tile.empty()) return false;
        has_data = true;
        return options.match ? options.match(tile, *source) : tables.is_member(tile);
    });
    if (!has_data) return {};
    return detail::mask_where(WangKind::corner, corners, 1);
}

Result<AutotileReport> draw_dual(const TileLayer& data, TileLayer& display,
                                 std::span<const Rect> areas, const WangSet& set,
                                 const AutotileOptions& options) {
    if (const Status usable = check_dual(data, display, set); !usable) return usable.error();
    const detail::WangTables& tables = detail::WangTables::of(set);
    detail::MissingCases missing;
    const auto tile_for = [&](Point cell) {
        const auto mask = corners_over_terrain(data, cell, tables, options);
        // A terrain that lies on top of others has nothing to draw where it is absent.
        if (!mask || (*mask == 0 && !tables.masks[0])) return Tile{};
        if (!tables.masks[*mask]) missing.add(set, *mask, cell);
        return tables.variants[*mask].pick(cell, options.seed);
    };
    std::uint64_t changed = 0;
    std::vector<Tile> tiles;
    for (const Rect area : areas) {
        tiles.resize(static_cast<std::size_t>(area.size().area()));
        display.read(area, tiles);
        auto stored = tiles.begin();
        for (const Point offset : CellsIn(area.size())) {
            const Tile tile = tile_for(area.origin() + offset);
            changed += std::exchange(*stored++, tile) != tile ? 1 : 0;
        }
        static_cast<void>(display.write(area, tiles));
    }
    return AutotileReport{changed, missing.list()};
}

}  // namespace

Result<AutotileReport> autotile_dual(const TileLayer& data, TileLayer& display, const WangSet& set,
                                     const AutotileOptions& options) {
    return draw_dual(data, display, detail::chunks_near(display, data, 0, 1), set, options);
}

Result<AutotileReport> refresh_dual_cell(const TileLayer& data, TileLayer& display, Point cell,
                                         const WangSet& set, const AutotileOptions& options) {
    const Rect area = detail::grown_within(display, Rect::at(cell, {1, 1}), 0, 1);
    return draw_dual(data, display, {&area, 1}, set, options);
}

}  // namespace tileloom
