#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <tileloom/wfc/solve.hpp>

namespace tileloom::wfc {

/// 1 for each floor tile, else 0.
using FloorFlags = std::vector<std::uint8_t>;

/// Floor cells side by side in one row.
struct Run {
    std::int32_t y;
    std::int32_t begin;
    std::int32_t end;
};

struct ClosedRoom : Room {
    std::vector<Run> runs;
};

struct FoundRooms {
    std::optional<Point> main_cell;  ///< A cell of the main room, if there is any floor.
    std::vector<ClosedRoom> closed;  ///< In reading order.
};

/// The main room is the one that holds `main_cell`, or without it the largest.
FoundRooms label_rooms(const TileGrid& tiles, const FloorFlags& floor, bool wrap,
                       std::optional<Point> main_cell, const Job& job);

}  // namespace tileloom::wfc
