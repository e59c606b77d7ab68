#pragma once

#include <map>
#include <string>
#include <vector>

#include <tileloom/wfc/constraints.hpp>
#include <tileloom/wfc/patterns.hpp>

#include "steps/stamps/pieces.hpp"
#include "steps/step.hpp"

namespace tileloom::recipe {

using WfcTileList = std::vector<wfc::TileIndex>;

/// The weights of `tiles` are multiplied by `value`, which rules them out where it is 0 or less.
struct WeightFactor {
    WfcTileList tiles;
    rules::Filter value;
};

/// The tiles of a `wfc` step, each pose of a tile by itself. Every one has its `faces`.
struct WfcTiles {
    wfc::RuleSetSettings settings;
    std::vector<rules::Stamp> stamps;  ///< What each puts on its block.
    std::vector<WeightFactor> factors;
    /// All the names that a recipe can call them by.
    std::map<std::string, WfcTileList, std::less<>> by_name;
    std::vector<wfc::Exits> exits;  ///< The only sides by which each may be left.
    /// The first part of each prop, by which it is counted.
    std::map<std::string, wfc::TileIndex> prop_corners;

    // Of a table of tiles, until they are replaced by patterns.
    WfcTileList as_written;  ///< Those that are not turned.
    WfcTileList turned;      ///< What each becomes, which is itself unless it has that pose.
    WfcTileList mirrored;
    std::vector<SourceLocation> places;

    std::shared_ptr<const wfc::Patterns> patterns;  ///< If the tiles are patterns,
    std::vector<rules::Stamp> symbols;              ///< and the tiles that those are made of.

    std::string suggest_name(std::string_view name) const;
    /// Empty, with a fault recorded, if no tile has that name.
    WfcTileList named(const Value& name) const;
    /// Those of a list of names, ascending.
    WfcTileList listed(const Value& names) const;
};

/// The tiles that may stand on that side of any of `tiles`, ascending.
WfcTileList tiles_beside(const wfc::RuleSet& rules, const WfcTileList& tiles, Side side);

/// From the step's table of tiles.
WfcTiles read_wfc_tiles(const Step& step, std::int32_t scale);
/// From the rule file that the step names.
WfcTiles load_wfc_tiles(const Step& step, std::int32_t scale);

}  // namespace tileloom::recipe
