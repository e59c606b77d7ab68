#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/core/grid.hpp>
#include <tileloom/wfc/rule_set.hpp>

namespace tileloom::wfc {

/// The sides by which a tile can be entered and left, a bit for each. With none, it is a wall.
using Exits = std::uint8_t;
inline constexpr Exits all_exits = 15;

constexpr Exits exit_to(Side side) {
    return static_cast<Exits>(1U << side);
}

/// What a map must hold, on top of the rules. Where entries overlap, all of them apply.
struct Constraints {
    struct Pin {
        Point cell;
        TileIndex tile;  ///< May have weight 0.
    };

    struct Allowed {
        Rect area;  ///< Clipped to the map.
        std::vector<TileIndex> tiles;
    };

    struct Weights {
        Rect area;  ///< Clipped to the map.
        /// One for each tile, replacing the tile's own weight. 0 keeps the tile out of the area.
        std::vector<double> weights;
    };

    /// Weights that change from cell to cell, at four bytes a cell.
    struct WeightMap {
        Grid<std::uint32_t> table_of_cell;        ///< As large as the map, or empty.
        std::vector<std::vector<double>> tables;  ///< Each is like `Weights::weights`.
    };

    /// How many cells hold one of these tiles.
    struct Count {
        std::string name;  ///< For messages.
        std::vector<TileIndex> tiles;
        std::uint64_t least = 0;
        std::uint64_t most = UINT64_MAX;
    };

    /// What can be reached, in steps between tiles whose exits face each other.
    struct Walk {
        std::string name;          ///< For messages.
        std::vector<Exits> exits;  ///< One for each tile.
        std::vector<Point> stops;  ///< Cells that a path must join.
        bool connected = false;    ///< Every other walkable cell must be reachable too.
    };

    std::vector<Pin> pins;
    std::vector<Allowed> allowed;
    std::vector<Weights> weights;  ///< Where these overlap, the last one applies.
    /// Indexed by `Side`: the tiles allowed in the map's outermost cells there.
    std::array<std::optional<std::vector<TileIndex>>, 4> borders;
    WeightMap weight_map;  ///< Applies where no entry of `weights` does.
    // Counts and walks need a finite map.
    std::vector<Count> counts;
    std::vector<Walk> walks;
};

}  // namespace tileloom::wfc
