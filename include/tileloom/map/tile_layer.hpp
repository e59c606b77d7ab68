#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include <tileloom/core/geometry.hpp>
#include <tileloom/core/result.hpp>
#include <tileloom/map/projection.hpp>
#include <tileloom/map/tile.hpp>
#include <tileloom/map/tileset.hpp>

namespace tileloom {

namespace detail {

class LayerWatcher;
class WangPass;

/// Huge if `to` comes first, so that one comparison checks both ends of a range.
constexpr std::uint32_t steps_between(std::int32_t from, std::int32_t to) {
    return static_cast<std::uint32_t>(to) - static_cast<std::uint32_t>(from);
}

}  // namespace detail

/// A block of a layer's cells that holds at least one tile. Aligned to fill one cache line.
struct alignas(64) Chunk {
    Rect area;                ///< In cells; trimmed to the bounds of a bounded layer.
    std::vector<Tile> tiles;  ///< Row by row.
    /// The layer's revision when it last changed, so a chunk that comes back never repeats one.
    std::uint64_t revision = 0;
    std::uint32_t tile_count = 0;
    Point position;  ///< In chunks.

    /// The place in `tiles` of a cell of `area`.
    std::size_t index_of(Point cell) const {
        return detail::steps_between(area.y, cell.y) * static_cast<std::uint32_t>(area.width) +
               detail::steps_between(area.x, cell.x);
    }
};

namespace detail {

/// Owns a layer's chunks. A hash table knows them all, and a dense directory of the box around them
/// finds most without hashing. Adding or removing one may move the others.
class ChunkStore {
public:
    /// Whole chunks of this side are reached with constant shifts.
    static constexpr std::int32_t quick_side = 32;

    struct Slot {
        Tile* quick_tiles = nullptr;  ///< Set for a whole chunk of the quick size.
        Chunk* chunk = nullptr;
    };

    /// If it has no `quick_tiles`, the cell must be sought with `find`.
    Slot quick_slot(Point cell) const {
        const Point position{cell.x >> 5, cell.y >> 5};
        return in_window(position) ? slots_[slot_index(position)] : Slot{};
    }
    static std::size_t quick_index(Point cell) {
        return static_cast<std::uint32_t>(cell.y & 31) * quick_side +
               static_cast<std::uint32_t>(cell.x & 31);
    }

    const Chunk* find(Point position) const;
    Chunk* find(Point position);
    Chunk& add(Point position, Rect area, std::vector<Tile> tiles);
    void remove(Point position);

    /// In no order.
    std::span<const Chunk> all() const { return chunks_; }

private:
    bool in_window(Point position) const {
        return steps_between(window_.x, position.x) < static_cast<std::uint32_t>(window_.width) &&
               steps_between(window_.y, position.y) < static_cast<std::uint32_t>(window_.height);
    }
    std::size_t slot_index(Point position) const {
        return steps_between(window_.y, position.y) * static_cast<std::uint32_t>(window_.width) +
               steps_between(window_.x, position.x);
    }
    void enter(Chunk& chunk);
    void fit_window();

    Rect window_;  ///< In chunks.
    std::vector<Slot> slots_;
    std::vector<Chunk> chunks_;  ///< Side by side, so that their counters share pages.
    std::size_t added_since_fitting_ = 0;
    std::unordered_map<std::uint64_t, std::uint32_t> indices_;
};

}  // namespace detail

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
    /// A layer belongs to its map, whose tilesets it uses.
    TileLayer& operator=(TileLayer&&) = delete;
    TileLayer(const TileLayer&) = delete;
    TileLayer& operator=(const TileLayer&) = delete;
    ~TileLayer() = default;

    const std::optional<Rect>& bounds() const { return bounds_; }
    Size chunk_size() const { return chunk_size_; }
    const Projection& projection() const { return projection_; }
    const TilesetList& tilesets() const { return *tilesets_; }

    Tile tile_at(Point cell) const {
        const Tile* tiles = store_.quick_slot(cell).quick_tiles;
        if (tiles == nullptr) [[unlikely]]
            return look_up(cell.x, cell.y);
        return tiles[detail::ChunkStore::quick_index(cell)];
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
    /// For an edit that depends on what is there. If the layer is streamed, the chunks of `area`
    /// that are not loaded get their tiles at once, and keep them at least until the next update.
    Status fetch(Rect area);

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
    /// One rectangle for each later revision, around the cells that it changed. Nothing if there
    /// are more than `remembered_changes`: compare the chunks' revisions then.
    std::optional<std::vector<Rect>> changes_since(std::uint64_t revision) const;
    static constexpr std::size_t remembered_changes = 128;

private:
    friend class Map;
    friend class detail::LayerWatcher;
    friend class detail::WangPass;
    TileLayer(const TileLayerSettings& settings, const Projection& projection,
              std::shared_ptr<const TilesetList> tilesets);

    Rect clip(Rect area) const;
    Status announce_write(Rect area) const;
    /// Pure, so that a loop of reads keeps the directory in registers.
    [[gnu::pure]] Tile look_up(std::int32_t x, std::int32_t y) const;
    Status set_tile_slowly(std::int32_t x, std::int32_t y, Tile tile);
    template <typename Visit>
    void for_each_piece(Rect area, Visit visit) const;
    template <typename RowAt>
    bool write_piece(Rect piece, RowAt row_at);
    /// Writes those of `tiles` that are not empty, unchecked: the tilesets must have them, and
    /// their cells must hold a tile already, whose `kept_bits` stay. Returns how many cells
    /// changed.
    std::uint64_t replace(Rect area, std::span<const Tile> tiles, std::uint32_t kept_bits);
    void record_change(Rect area) { changes_[++revision_ % remembered_changes] = area; }

    detail::ChunkStore store_;
    std::shared_ptr<const TilesetList> tilesets_;
    std::uint64_t revision_ = 0;
    std::vector<Rect> changes_;  ///< A ring, by revision.
    std::optional<Rect> bounds_;
    Size chunk_size_;
    Projection projection_;
    detail::LayerWatcher* watcher_ = nullptr;
};

inline Status TileLayer::set_tile(Point cell, Tile tile) {
    const auto [tiles, chunk] = store_.quick_slot(cell);
    if (tiles == nullptr || watcher_ != nullptr || !tilesets_->accepts(tile)) [[unlikely]]
        return set_tile_slowly(cell.x, cell.y, tile);
    Tile& stored = tiles[detail::ChunkStore::quick_index(cell)];
    if (stored == tile) return {};
    const Tile old = std::exchange(stored, tile);
    record_change({cell.x, cell.y, 1, 1});
    chunk->revision = revision_;
    chunk->tile_count += (old.empty() ? 1 : 0) - (tile.empty() ? 1 : 0);
    if (chunk->tile_count == 0) [[unlikely]]
        store_.remove(chunk->position);
    return {};
}

}  // namespace tileloom
