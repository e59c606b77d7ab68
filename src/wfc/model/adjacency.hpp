#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <tileloom/wfc/rule_set.hpp>

namespace tileloom::wfc {

using TileList = std::vector<TileIndex>;  ///< Ascending, without repeats.

template <typename T>
void sort_unique(std::vector<T>& values) {
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
}

/// Integer weights, one for each tile, whose sum fits 32 bits.
using WeightTable = std::vector<std::uint32_t>;

/// Scales weights to integers, keeping every positive weight positive. Fails on a weight that is
/// negative or not finite.
Result<WeightTable> make_weight_table(std::span<const double> weights);

template <typename Test>
TileList tiles_where(std::size_t tile_count, Test test) {
    TileList tiles;
    for (std::size_t tile = 0; tile < tile_count; ++tile) {
        if (test(static_cast<TileIndex>(tile))) tiles.push_back(static_cast<TileIndex>(tile));
    }
    return tiles;
}

TileList tiles_with_weight(const WeightTable& weights);
TileList common_tiles(const TileList& a, const TileList& b);

/// One side of every tile. Faces are renumbered from 0.
struct SideTable {
    std::vector<std::uint32_t> face_of_tile;
    std::vector<TileList> tiles_of_face;
    /// The faces of the opposite side that each face fits, ascending.
    std::vector<std::vector<std::uint32_t>> partners_of_face;
    TileList needing_neighbour;
};

struct BackgroundCache;
class SpareWorkspace;

/// The solver's view of a `RuleSet`: which tiles may touch, and their weights.
struct Adjacency {
    static const Adjacency& of(const RuleSet& rules) { return *rules.adjacency_; }

    std::size_t tile_count() const { return names.size(); }
    bool fits(TileIndex tile, Side side, TileIndex neighbour) const;
    bool fits_itself(TileIndex tile) const {
        return fits(tile, Side::right, tile) && fits(tile, Side::down, tile);
    }

    /// Shrinks a fixed budget for large sets, in which each unit of work takes longer.
    std::uint64_t scaled(std::uint64_t work) const { return work / (1 + tile_count() / 128); }

    std::vector<std::string> names;
    std::vector<double> given_weights;
    WeightTable weights;
    std::array<SideTable, 4> sides;
    // Caches, each under its own lock. Neither changes a result.
    std::shared_ptr<BackgroundCache> backgrounds;
    std::shared_ptr<SpareWorkspace> spare;
};

}  // namespace tileloom::wfc
