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

/// A block of a layer's cells that holds at least one tile.
struct Chunk {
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
        std::uint32_t index = absent;
    };

    /// Null if the directory does not reach there.
    const Slot* slot_at(Point position) const {
        const std::uint32_t x = steps_between(window_.x, position.x);
        const std::uint32_t y = steps_between(window_.y, position.y);
        const auto width = static_cast<std::uint32_t>(window_.width);
        return x < width && y < static_cast<std::uint32_t>(window_.height) ? &slots_[y * width + x]
                                                                           : nullptr;
    }
    /// Null unless the cell lies in a slot's `quick_tiles`.
    const Slot* quick_slot(Point cell) const {
        const Slot* slot = slot_at({cell.x >> 5, cell.y >> 5});
        return slot != nullptr && slot->quick_tiles != nullptr ? slot : nullptr;
    }
    static std::size_t quick_index(Point cell) {
        return static_cast<std::uint32_t>((cell.y & 31) * quick_side + (cell.x & 31));
    }
    Chunk& operator[](const Slot& slot) { return chunks_[slot.index]; }

    const Chunk* find(Point position) const;
    Chunk* find(Point position);
    Chunk& add(Point position, Rect area);
    void remove(Point position);

    /// In no order.
    std::span<const Chunk> all() const { return chunks_; }

private:
    static constexpr std::uint32_t absent = UINT32_MAX;

    void enter(std::uint32_t index);
    void fit_window();

    Rect window_;  ///< In chunks.
    std::vector<Slot> slots_;
    std::vector<Chunk> chunks_;  ///< Side by side, so that their counters share pages.
    std::size_t added_since_fitting_ = 0;
    std::unordered_map<std::uint64_t, std::uint32_t> indices_;
};

}  // namespace detail
}  // namespace tileloom
