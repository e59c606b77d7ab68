#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <tileloom/core/result.hpp>
#include <tileloom/map/chunk.hpp>
#include <tileloom/map/projection.hpp>
#include <tileloom/map/tileset_list.hpp>

namespace tileloom {

struct TileLayerSettings {
    std::optional<Rect> bounds;     ///< In cells. Without them the layer is unbounded.
    Size chunk_size{32, 32};        ///< The default is the fastest.
    std::optional<Size> cell_size;  ///< In pixels, if not the map's.
};

/// A sparse plane of tiles. A chunk comes with its first tile and goes with its last.
///
/// Reading outside the bounds gives empty tiles. A write fails, and changes nothing, if a tile is
/// not in the map's tilesets. Threads may read together, but not while one writes.
class TileLayer {
public:
    TileLayer(TileLayer&&) noexcept = default;
    TileLayer& operator=(TileLayer&&) noexcept = default;
    TileLayer(const TileLayer&) = delete;
    TileLayer& operator=(const TileLayer&) = delete;
    ~TileLayer() = default;

    const std::optional<Rect>& bounds() const { return bounds_; }
    Size chunk_size() const { return chunk_size_; }
    const Projection& projection() const { return projection_; }
    const TilesetList& tilesets() const { return *tilesets_; }

    Tile tile_at(Point cell) const {
        const auto* slot = store_.quick_slot(cell);
        return slot ? slot->quick_tiles[detail::ChunkStore::quick_index(cell)]
                    : look_up(cell.x, cell.y);
    }
    /// Copies `area` row by row to `tiles`, which must have exactly that many.
    void read(Rect area, std::span<Tile> tiles) const;
    /// Visits the tiles in `area` chunk by chunk, and skips empty cells. `visit` must not write.
    void for_each_tile(Rect area, const std::function<void(Point, Tile)>& visit) const;
    std::uint64_t tile_count() const;
    /// The smallest rectangle around its tiles.
    Rect used_area() const;

    /// Fails outside the bounds.
    Status set_tile(Point cell, Tile tile);
    /// The reverse of `read`. Clipped to the bounds, as are `fill` and `clear`.
    Status write(Rect area, std::span<const Tile> tiles);
    Status fill(Rect area, Tile tile);
    void clear(Rect area);

    /// Negative coordinates floor: cell -1 is the last cell of chunk -1.
    Point chunk_of(Point cell) const;
    Point place_in_chunk(Point cell) const;
    /// The cells of the chunk at that position, whether it exists or not. Empty out of bounds.
    Rect chunk_area(Point position) const;
    /// Null if it holds no tile. A chunk is valid until the next write.
    const Chunk* find_chunk(Point position) const { return store_.find(position); }
    /// By row, then column.
    std::vector<const Chunk*> chunks() const;
    std::vector<const Chunk*> chunks_touching(Rect area) const;

    /// Rises by one for each call that really changes something.
    std::uint64_t revision() const { return revision_; }
    /// One rectangle for each later revision, around the cells that it changed. Nothing after
    /// more than `remembered_writes` calls that write: compare the chunks' revisions then.
    std::optional<std::vector<Rect>> changes_since(std::uint64_t revision) const;
    static constexpr std::size_t remembered_writes = 127;

private:
    friend class Map;
    TileLayer(const TileLayerSettings& settings, const Projection& projection,
              std::shared_ptr<const TilesetList> tilesets);

    Rect clip(Rect area) const;
    /// Pure, so that a loop of reads keeps the directory in registers.
    [[gnu::pure]] Tile look_up(std::int32_t x, std::int32_t y) const;
    Status set_tile_slowly(std::int32_t x, std::int32_t y, Tile tile);
    template <typename Visit>
    void for_each_piece(Rect area, Visit visit) const;
    template <typename RowAt>
    bool write_piece(Rect piece, RowAt row_at);
    void record_write(Rect area, std::uint64_t revision) {
        writes_[++write_count_ % (remembered_writes + 1)] = {area, revision};
        revision_ = revision;
    }

    struct Write {
        Rect area;
        std::uint64_t revision = 0;  ///< After it.
    };

    detail::ChunkStore store_;
    std::shared_ptr<const TilesetList> tilesets_;
    std::uint64_t revision_ = 0;
    std::uint64_t write_count_ = 0;
    std::vector<Write> writes_;  ///< A ring.
    std::optional<Rect> bounds_;
    Size chunk_size_;
    Projection projection_;
};

inline Status TileLayer::set_tile(Point cell, Tile tile) {
    const auto* slot = store_.quick_slot(cell);
    if (slot == nullptr || !tilesets_->accepts(tile)) [[unlikely]]
        return set_tile_slowly(cell.x, cell.y, tile);
    // The old tile is usually a cache miss, so no likely branch and no address depends on it.
    Chunk& chunk = store_[*slot];
    const Tile old = std::exchange(slot->quick_tiles[detail::ChunkStore::quick_index(cell)], tile);
    const std::uint64_t changed = old != tile ? 1 : 0;
    const std::uint64_t revision = revision_ + changed;
    record_write({cell.x, cell.y, 1, 1}, revision);
    chunk.revision = std::max(chunk.revision, revision * changed);
    chunk.tile_count += (old.empty() ? 1 : 0) - (tile.empty() ? 1 : 0);
    if (chunk.tile_count == 0) [[unlikely]]
        store_.remove(chunk.position);
    return {};
}

}  // namespace tileloom
