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

/// The tile lists and weight tables that cells refer to by number. Number 0 is the rules' own.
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

/// Cells to be solved together. It is a graph, so a whole map, a block and the outline of a room
/// all go through one search.
struct Patch {
    struct Limit {
        CellIndex cell;
        std::uint32_t list;  ///< In the palette. Replaces list 0.
    };

    /// A settled tile just outside the patch.
    struct Anchor {
        CellIndex cell;
        Side side;  ///< Of `cell`.
        TileIndex tile;
    };

    /// Also the index that stands for "no neighbour".
    CellIndex size() const { return static_cast<CellIndex>(neighbours.size()); }

    /// Drops the limits, anchors and weights. The caller sets the neighbours.
    void reset(CellIndex count);
    /// The same, and makes it a rectangle, row by row.
    void reset(Size size, Wrapping wrapping);

    std::vector<std::array<CellIndex, 4>> neighbours;  ///< Indexed by `Side`.
    std::vector<Limit> limits;                         ///< At most one for each cell.
    std::vector<Anchor> anchors;
    /// Each cell's weight table in the palette. Empty means table 0 everywhere.
    std::vector<std::uint32_t> weights;
};

}  // namespace tileloom::wfc
