#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <tileloom/map/tile_layer.hpp>

// Gives the cells of one terrain the tiles that fit their neighbours.
//
// Every call fails, and changes nothing, on a hexagonal grid or if the map lacks a tile of the set.
namespace tileloom {

/// What the bits of a mask stand for. A bit is set where the terrain carries on.
///
///       blob          edge       corner
///      1  2   4       .  1  .    8  .  1
///      8  .  16       8  .  2    .  .  .
///     32 64 128       .  4  .    4  .  2
///
/// The terrain reaches a corner only if all four cells around it are terrain, which leaves 47 blob
/// masks.
enum class WangKind : std::uint8_t { blob, edge, corner };

/// The mask of a terrain cell, from which of its eight `neighbours` are terrain, in blob order.
std::uint8_t mask_of(WangKind kind, std::uint8_t neighbours);

struct WangTile {
    std::uint8_t mask = 0;
    std::uint32_t id = 0;
    /// Relative to tiles of the same mask. At 0, a member that is never placed.
    double weight = 1;
    Orientation orientation;
};

struct WangSetSettings {
    WangKind kind = WangKind::blob;
    std::uint32_t tileset = 0;  ///< An index into the map's tilesets.
    std::vector<WangTile> tiles;
    std::vector<std::uint32_t> members;  ///< Further ids that count as terrain.
    std::string name;                    ///< The terrain's name, for reports.
    /// A cell keeps its own flips and turns, unless any of `tiles` is turned.
    bool keep_flips = true;
    /// A mask with no tile borrows those of the most similar mask. Sides matter before corners.
    bool use_nearest = false;
};

namespace detail {
struct WangTables;
}

/// The tiles of one terrain, by mask. Immutable, cheap to copy, and safe to share between threads.
class WangSet {
public:
    /// Fails on an id or tileset past its limit, or a weight that is negative or not finite.
    static Result<WangSet> create(WangSetSettings settings);

    const WangSetSettings& settings() const;
    WangKind kind() const { return settings().kind; }

    /// Whether `tile`, however it is turned, is one of the set's tiles or listed members.
    bool is_member(Tile tile) const;

    /// Whether the mask has a tile of its own.
    bool has(std::uint8_t mask) const;
    /// The masks that can occur but have no tile, in rising order.
    std::vector<std::uint8_t> missing_masks() const;
    /// A mask in a designer's words: `"Wall" at the top and left only`.
    std::string describe(std::uint8_t mask) const;

    /// A tile for the mask, or the empty tile. The variant depends on `cell` and `seed` alone.
    Tile pick(std::uint8_t mask, Point cell, std::uint64_t seed = 0) const;

    /// Fails unless `tilesets` has every tile that the set can place.
    Status check(const TilesetList& tilesets) const;

private:
    friend struct detail::WangTables;
    explicit WangSet(std::shared_ptr<const detail::WangTables> tables)
        : tables_(std::move(tables)) {}

    std::shared_ptr<const detail::WangTables> tables_;
};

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
