#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tileloom/autotile/autotile.hpp>
#include <tileloom/core/grid.hpp>

#include "missing_cases.hpp"

namespace tileloom::detail {

/// Retiles areas of a layer that has every tile of the set.
///
/// Each step is a plain loop over a whole area, with no branch that ragged terrain could defeat,
/// and most of them vectorise.
class WangPass {
public:
    WangPass(TileLayer& layer, const WangSet& set, const AutotileOptions& options);

    /// The areas must lie in the layer, and not overlap.
    AutotileReport run(std::span<const Rect> areas);

private:
    /// For each cell of an area, row by row: its neighbours in blob order, or `not_terrain`.
    using Snapshot = std::vector<std::uint8_t>;

    void read(Rect area);
    Grid<std::uint8_t> mark_terrain(Rect area);
    void mark_row(const Tile* row, Rect cells, std::uint8_t* terrain) const;
    Snapshot take_snapshot(Rect area);
    void pick_tiles(Rect area, const Snapshot& snapshot);
    void pick_uncertain_tiles(Rect area, const Snapshot& snapshot);
    void retile(Rect area, const Snapshot& snapshot);

    TileLayer& layer_;
    const WangSet& set_;
    const AutotileOptions& options_;
    std::int32_t apron_;  ///< How many rows and columns away a neighbour can be.
    std::uint64_t changed_ = 0;
    MissingCases missing_;
    std::vector<Tile> tiles_;
    std::vector<Tile> picked_;  ///< Empty where the cell is to stay as it is.
    std::vector<std::int32_t> uncertain_;
};

}  // namespace tileloom::detail
