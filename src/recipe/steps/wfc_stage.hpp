#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "steps/wfc_tiles.hpp"

namespace tileloom::recipe {

/// The solver's rules, and what the board may say about each block of cells.
struct SteeredWfc {
    struct Pin {
        WfcTileList tiles;
        rules::Matcher where;  ///< In any cell of a block.
    };

    /// With `where`, they end in one more tile, of weight 0, which fits all and stands for the
    /// blocks that are left alone.
    wfc::RuleSet rules;
    std::vector<rules::Stamp> stamps;
    std::vector<WeightFactor> factors;    ///< Asked in the middle of a block.
    std::int32_t scale = 1;               ///< The side of a block.
    Point offset;                         ///< The corner of block (0, 0), from 0 up to `scale`.
    std::optional<rules::Matcher> where;  ///< In every cell of a block.
    std::vector<Pin> pins;                ///< They overrule the factors, and earlier pins.
    /// By `Side`, the tiles allowed where the next block that way is not solved,
    std::array<std::optional<WfcTileList>, 4> beside_outside;
    /// and where it is off the board.
    std::array<std::optional<WfcTileList>, 4> borders;
    std::uint32_t effort = 1;
};

/// Counts the blocks that it filled.
rules::Stage solve_steered(std::string name, SteeredWfc settings);

}  // namespace tileloom::recipe
