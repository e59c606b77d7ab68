#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tileloom/autotile/wang_tables.hpp>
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

    /// Rows of bytes that say which cells are terrain: all bits set, or none.
    struct Marks {
        std::uint8_t* first;
        std::ptrdiff_t stride;

        std::uint8_t* row(std::int32_t y) const { return first + y * stride; }
        Marks from(Point offset) const { return {row(offset.y) + offset.x, stride}; }
    };

    Grid<std::uint8_t> mark_terrain(Rect area);
    void mark_members(Rect cells, Marks marks);
    void mark_part(const Chunk& chunk, Rect part, Marks marks) const;
    void mark_whole_rows(const Chunk& chunk, Rect part, Marks marks);
    void mark_matches(Rect cells, Marks marks) const;
    Snapshot take_snapshot(Rect area);
    void pick_variants(Rect area, const Snapshot& snapshot);
    void note_missing(Rect area, const Snapshot& snapshot);
    void retile(Rect area, const Snapshot& snapshot);

    TileLayer& layer_;
    const WangSet& set_;
    const WangTables& tables_;
    const AutotileOptions& options_;
    std::int32_t apron_;  ///< How many rows and columns away a neighbour can be.
    std::uint64_t changed_ = 0;
    MissingCases missing_;
    std::vector<std::int32_t> member_indices_;
    std::vector<Tile> picked_;  ///< Empty where the cell is to stay as it is.
    std::vector<std::uint32_t> column_factors_;
};

}  // namespace tileloom::detail
