#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "routes/road_ground.hpp"

namespace tileloom::rules::routes {

/// Finds necks: straight cuts from wall to wall that part the ground, as tunnels do between caves.
///
/// The runs of open cells in each row, joined where they touch, form a graph, and so do those of
/// the columns. A neck is a bridge of such a graph (Tarjan, 1974) that is no wider than the joins
/// before and after it. Runs are numbered depth first, so those on one side of a neck are a range
/// of numbers. Water counts as open.
class Necks {
public:
    /// Runs `first` to `end - 1`.
    struct Range {
        std::uint32_t first = 0;
        std::uint32_t end = 0;

        bool contains(std::uint32_t run) const { return first <= run && run < end; }
    };

    /// If the job is stopped, the result must not be used.
    Necks(const Ground& ground, const Job& job);

    Rect area() const { return sides_.area(); }

    /// The run that a step `down`, or else across, enters at a cell that is open.
    std::uint32_t run_at(Point cell, bool down) const { return graph(down).runs[cell]; }

    bool lies_beside(Point cell, Side side) const { return (sides_[cell] & 1U << side) != 0; }
    bool any_lies_beside(Point cell) const { return sides_[cell] != 0; }

    /// The runs on one side, unspecified which, of the neck at that side of `cell`.
    Range half_at(Point cell, Side side) const;

    /// Whether the two cells are joined, but only through a neck that lies outside `box`.
    bool lead_out_of(Rect box, Point from, Point to) const;

private:
    /// The runs between one neck and the next ones.
    struct Room {
        Range runs;  ///< The room's runs, and those of all the rooms beyond it.
        Rect neck;   ///< The room's cells along its entrance. Empty for a region's first room.
        Side back = Side::up;  ///< The side of those cells that has the neck.
        std::uint32_t parent = 0;
        std::uint32_t first_room = 0;  ///< The first room of the same region.
    };

    struct Graph {
        Raster<std::uint32_t> runs;  ///< Each cell's run, counted from 1.
        std::vector<std::uint32_t> room_of_run;
        std::vector<Room> rooms;
    };

    const Graph& graph(bool down) const { return graphs_[down ? 1 : 0]; }

    class Numbering;

    std::array<Graph, 2> graphs_;
    Raster<std::uint8_t> sides_;  ///< A bit for each side of a cell that has a neck.
};

constexpr bool is_vertical(Side side) {
    return side == Side::up || side == Side::down;
}

}  // namespace tileloom::rules::routes
