#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <tileloom/core/grid.hpp>
#include <tileloom/wfc/rule_set.hpp>

namespace tileloom::wfc {

/// What single cells must hold, on top of the rules. Where entries overlap, all of them apply.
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
        /// One for each tile, in place of its own. 0 keeps that tile out of the area.
        std::vector<double> weights;
    };

    /// Weights that change from cell to cell, at four bytes a cell.
    struct WeightMap {
        Grid<std::uint32_t> table_of_cell;        ///< As large as the map, or empty.
        std::vector<std::vector<double>> tables;  ///< Each is like `Weights::weights`.
    };

    std::vector<Pin> pins;
    std::vector<Allowed> allowed;
    std::vector<Weights> weights;  ///< Where these overlap, the last one applies.
    /// Indexed by `Side`: the tiles allowed in the map's outermost cells there.
    std::array<std::optional<std::vector<TileIndex>>, 4> borders;
    WeightMap weight_map;  ///< It applies where no entry of `weights` does.
};

}  // namespace tileloom::wfc
