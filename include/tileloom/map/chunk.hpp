#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include <tileloom/core/geometry.hpp>
#include <tileloom/map/tile.hpp>

namespace tileloom {

/// A block of a layer's cells that holds at least one tile.
struct Chunk {
    Rect area;                ///< In cells; trimmed to the bounds of a bounded layer.
    std::vector<Tile> tiles;  ///< Row by row.
    /// The layer's revision when it last changed, so a chunk that comes back never repeats one.
    std::uint64_t revision = 0;
    std::uint32_t tile_count = 0;
    Point position;  ///< In chunks.

    /// Whether the cell lies in `area`, in two comparisons.
    bool covers(Point cell) const {
        return distance(area.x, cell.x) < static_cast<std::uint32_t>(area.width) &&
               distance(area.y, cell.y) < static_cast<std::uint32_t>(area.height);
    }
    /// The place in `tiles` of a cell that it covers.
    std::size_t index_of(Point cell) const {
        return distance(area.y, cell.y) * static_cast<std::uint32_t>(area.width) +
               distance(area.x, cell.x);
    }

private:
    static std::uint32_t distance(std::int32_t from, std::int32_t to) {
        return static_cast<std::uint32_t>(to) - static_cast<std::uint32_t>(from);
    }
};

namespace detail {

/// Owns a layer's chunks. A hash table holds them all, and a small wrapping grid of pointers
/// finds most of them from a cell with two shifts and no hashing.
class ChunkStore {
public:
    explicit ChunkStore(Size chunk_size);

    /// The chunk that covers the cell, if the quick grid has it. Null proves nothing.
    Chunk* guess(Point cell) const {
        Chunk* chunk = slots_[slot_of({cell.x >> shift_.x, cell.y >> shift_.y})];
        return chunk != nullptr && chunk->covers(cell) ? chunk : nullptr;
    }

    const Chunk* find(Point position) const;
    Chunk* find(Point position);
    Chunk& add(Point position, Rect area);
    void remove(Point position);

    const std::unordered_map<std::uint64_t, Chunk>& all() const { return chunks_; }

private:
    std::size_t slot_of(Point position) const {
        return static_cast<std::uint32_t>(position.y & mask_.y) << column_bits_ |
               static_cast<std::uint32_t>(position.x & mask_.x);
    }
    void resize_slots();

    std::unordered_map<std::uint64_t, Chunk> chunks_;
    std::vector<Chunk*> slots_{nullptr};
    Point shift_;
    Point mask_;
    std::uint32_t column_bits_ = 0;
    std::size_t added_since_resize_ = 0;
};

}  // namespace detail
}  // namespace tileloom
