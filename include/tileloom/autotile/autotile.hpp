#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <tileloom/autotile/wang_set.hpp>
#include <tileloom/map/tile_layer.hpp>

// Gives the cells of one terrain the tiles that fit their neighbours.
//
// Every call fails, and changes nothing, on a hexagonal grid or if the map lacks a tile of the set.
namespace tileloom {

struct AutotileOptions {
    /// Says which cells are terrain, in place of `WangSet::is_member`. It never sees an empty cell,
    /// and may see a cell more than once. For a second run to change nothing, it must accept the
    /// set's own tiles.
    std::function<bool(Tile, Point)> match;
    /// The terrain carries on past the bounds of a layer. Otherwise the outside is empty.
    bool outside_is_same = true;
    std::uint64_t seed = 0;  ///< Chooses among variants.
};

/// A `match` for which every cell with a tile is terrain.
inline bool any_tile(Tile /*tile*/, Point /*cell*/) {
    return true;
}

/// A tile that was needed, and that the sheet lacks.
struct MissingCase {
    TerrainPattern pattern{};
    std::string description;  ///< Completes "no tile has ...".
    std::uint64_t cells = 0;  ///< How many cells needed the tile.
    Point first;              ///< The first such cell, in reading order.
};

struct AutotileReport {
    std::uint64_t changed = 0;         ///< How many cells changed.
    std::vector<MissingCase> missing;  ///< Ordered by pattern.
};

/// Retiles every terrain cell, judging by the layer as it was before the call. A cell whose mask
/// has no tile stays as it is, and only chunks that change get a new revision.
Result<AutotileReport> autotile(TileLayer& layer, const WangSet& set,
                                const AutotileOptions& options = {});
/// Retiles the cells of `area`. Neighbours outside the area count, but do not change.
Result<AutotileReport> autotile_area(TileLayer& layer, Rect area, const WangSet& set,
                                     const AutotileOptions& options = {});
/// Retiles a cell that was just painted or erased, and its eight neighbours.
Result<AutotileReport> refresh_cell(TileLayer& layer, Point cell, const WangSet& set,
                                    const AutotileOptions& options = {});

/// Dual grid: draws the terrain of `data` into `display` with a corner set.
///
/// Display cell (x, y) is centred on the top left corner of data cell (x, y), so `display` wants
/// one more row and column, and an offset of minus half a cell. It is emptied where all four data
/// cells are empty, and where the set has no tile. Fails on a staggered grid too.
Result<AutotileReport> autotile_dual(const TileLayer& data, TileLayer& display, const WangSet& set,
                                     const AutotileOptions& options = {});
/// Redraws the four display cells over a data cell that was just painted or erased.
Result<AutotileReport> refresh_dual_cell(const TileLayer& data, TileLayer& display, Point cell,
                                         const WangSet& set, const AutotileOptions& options = {});

}  // namespace tileloom
