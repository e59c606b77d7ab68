#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include <tileloom/core/grid.hpp>
#include <tileloom/core/result.hpp>
#include <tileloom/map/tile.hpp>
#include <tileloom/map/tileset.hpp>

namespace tileloom {

using TilesetList = std::vector<std::shared_ptr<const Tileset>>;

struct Chunk {
    Point position;              ///< In chunks.
    Grid<Tile> tiles;            ///< Trimmed at the edge of a bounded layer.
    std::uint64_t revision = 0;  ///< Rises only when a cell really changes.
};

struct TileLayerSettings {
    std::optional<Size> size;  ///< In cells, from (0, 0). Without it the layer is unbounded.
    Size chunk_size{32, 32};
};

/// A sparse plane of tiles. A chunk appears with its first tile. Made by `Map::add_tile_layer`.
///
/// A write fails, and changes nothing, if its tile is not in the map's tilesets.
class TileLayer {
public:
    const std::optional<Size>& size() const { return settings_.size; }
    Size chunk_size() const { return settings_.chunk_size; }
    /// Rises once for each call that really changes something.
    std::uint64_t revision() const { return revision_; }

    /// Negative coordinates floor: cell -1 is the last cell of chunk -1.
    Point chunk_of(Point cell) const;
    Point place_in_chunk(Point cell) const;

    /// Empty outside the bounds.
    Tile tile_at(Point cell) const;
    /// Reads cells rightwards from `first`.
    void read_row(Point first, std::span<Tile> tiles) const;

    /// Fails outside the bounds.
    Status set_tile(Point cell, Tile tile);
    /// Writes cells rightwards from `first`. Clipped to the bounds, as are `fill` and `clear`.
    Status write_row(Point first, std::span<const Tile> tiles);
    Status fill(Rect area, Tile tile);
    void clear(Rect area);

    /// Null if nothing was ever written there.
    const Chunk* find_chunk(Point position) const;
    /// By row, then column.
    std::vector<const Chunk*> chunks() const;

private:
    friend class Map;
    TileLayer(TileLayerSettings settings, std::shared_ptr<const TilesetList> tilesets)
        : settings_(settings), tilesets_(std::move(tilesets)) {}

    Rect clip(Rect area) const;
    Status check(std::span<const Tile> tiles) const;
    Chunk& add_chunk(Point position);
    template <typename Visit>
    void for_each_piece(Rect area, Visit visit) const;
    template <typename TileAt>
    void write(Rect area, TileAt tile_at);

    TileLayerSettings settings_;
    std::shared_ptr<const TilesetList> tilesets_;
    std::unordered_map<std::uint64_t, Chunk> chunks_;
    std::uint64_t revision_ = 0;
};

}  // namespace tileloom
