#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/adjacency.hpp"

namespace tileloom::wfc {

using CellIndex = std::uint32_t;

/// Where a cell of a rectangular patch lies.
inline Point position_of(CellIndex cell, Size size) {
    const auto width = static_cast<CellIndex>(size.width);
    return {static_cast<std::int32_t>(cell % width), static_cast<std::int32_t>(cell / width)};
}

/// The tile lists and weight tables that cells refer to by number. Number 0 is the rule set's own.
struct TileTables {
    explicit TileTables(const Adjacency& adjacency)
        : lists{tiles_with_weight(adjacency.weights)}, weights{adjacency.weights} {}

    std::uint32_t add(TileList list) {
        lists.push_back(std::move(list));
        return static_cast<std::uint32_t>(lists.size() - 1);
    }

    std::vector<TileList> lists;
    std::vector<WeightTable> weights;
};

struct Wrapping {
    bool x = false;
    bool y = false;
};

/// Cells to be solved together. A patch is a graph, so one search serves a whole map, a block and
/// the outline of a room.
struct Patch {
    struct Limit {
        CellIndex cell;
        std::uint32_t list;  ///< The number of the tiles that the cell may hold.
    };

    /// A settled tile just outside the patch.
    struct Anchor {
        CellIndex cell;
        Side side;  ///< The side of `cell` on which the tile stands.
        TileIndex tile;
    };

    /// The number of cells, which is also the index that stands for "no neighbour".
    CellIndex size() const { return static_cast<CellIndex>(neighbours.size()); }

    /// Drops the limits, anchors and weights. The caller sets the neighbours.
    void reset(CellIndex count);
    /// Resets the patch to a rectangle, numbered row by row.
    void reset(Size size, Wrapping wrapping);

    std::vector<std::array<CellIndex, 4>> neighbours;  ///< Indexed by `Side`.
    std::vector<Limit> limits;                         ///< At most one for each cell.
    std::vector<Anchor> anchors;
    /// The number of each cell's weight table. Empty means table 0 everywhere.
    std::vector<std::uint32_t> weights;
};

}  // namespace tileloom::wfc
