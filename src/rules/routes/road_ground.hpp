#pragma once

#include <cstdint>
#include <vector>

#include <tileloom/rules/roads.hpp>

namespace tileloom::rules::routes {

/// Cells that meet side to side, from one end of a road to the other.
using Path = std::vector<Point>;

/// What a road builder knows of each cell: its cost in the low bits, and these flags.
struct Ground {
    static constexpr std::uint32_t unit_cost = 8;
    static constexpr std::uint16_t cost_bits =
        0x7ff;  ///< All 0 on water, and where no road may go.
    static constexpr std::uint16_t water = 1 << 11;
    static constexpr std::uint16_t road = 1 << 12;
    static constexpr std::uint16_t beside_road = 1 << 13;  ///< By a side or a corner.
    static constexpr std::uint16_t bridge_across = 1 << 14;
    static constexpr std::uint16_t bridge_down = 1 << 15;
    static constexpr std::uint16_t bridge = bridge_across | bridge_down;

    explicit Ground(Rect area) : cells(area) {}

    /// Reads `area` from the board, and forgets the roads laid there. No road enters unread cells.
    void survey(const Roads& settings, const Board& board, Rect area, const Job& job);

    /// The cell's cost and flags, or 0 off the board.
    std::uint16_t at(Point cell) const { return cells.area().contains(cell) ? cells[cell] : 0; }
    bool is_land(Point cell) const { return (at(cell) & cost_bits) != 0; }
    bool is_water(Point cell) const { return (at(cell) & water) != 0; }

    /// Marks the path as road. This also writes the cells around the path.
    void lay(const Path& path);

    Raster<std::uint16_t> cells;
};

}  // namespace tileloom::rules::routes
