#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tileloom/wfc/analysis.hpp>

namespace tileloom::generator {

/// Why a tile can stand only near the edge of a map, as far as one picture can show it.
struct TileFault {
    wfc::TileIndex tile = 0;
    std::optional<Side> side;            ///< Nothing usable fits there.
    std::optional<wfc::TileIndex> lost;  ///< This would, but cannot be placed either.
    std::optional<wfc::MissingCorner> corner;
    std::string description;
};

/// Causes come before their consequences. Tiles that are switched off are left out.
std::vector<TileFault> find_tile_faults(const wfc::RuleSet& rules);

}  // namespace tileloom::generator
