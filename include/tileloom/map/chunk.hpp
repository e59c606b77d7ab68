#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include <tileloom/core/geometry.hpp>
#include <tileloom/map/tile.hpp>

namespace tileloom {

namespace detail {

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
}  // namespace tileloom
