#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <tileloom/wfc/solve.hpp>

namespace tileloom::wfc {

/// What becomes of closed rooms. A room is a group of floor cells joined by their sides, across
/// the wrap too; every room but the largest is closed, and the first found wins a tie.
enum class RoomHandling : std::uint8_t {
    keep,
    fill,  ///< The largest room loses no cell. A room that cannot be filled is opened.
    open,  ///< Joined to the rest by the shortest passage.
};

struct RoomOptions {
    RoomHandling handling = RoomHandling::keep;
    std::vector<TileIndex> floor;  ///< The tiles that can be walked on.
    /// What a filled room becomes, wherever the rules let it. Without it, the heaviest solid
    /// tile that fits itself.
    std::optional<TileIndex> fill;
};

struct Room {
    Point cell;   ///< The room's first cell, in reading order.
    Rect bounds;  ///< Spans the map if the room crosses the wrap.
    std::uint32_t cell_count = 0;
};

struct RoomReport {
    std::vector<Room> kept;  ///< In reading order.
    std::uint32_t filled = 0;
    std::uint32_t opened = 0;
};

/// Handles the closed rooms of `tiles`, which `solve` made from the same rules and options.
///
/// Walls are solved again around each change, so rules and constraints still hold afterwards,
/// even on failure. It fails with `budget_exhausted` if the tiles can neither fill nor open a room.
Result<RoomReport> handle_rooms(const RuleSet& rules, const SolveOptions& options,
                                const RoomOptions& rooms, TileGrid& tiles, const Job& job = {});

}  // namespace tileloom::wfc
