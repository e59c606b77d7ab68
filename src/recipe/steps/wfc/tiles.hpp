#pragma once

#include <map>
#include <string>
#include <vector>

#include <tileloom/wfc/patterns.hpp>
#include <tileloom/wfc/solve.hpp>

#include "steps/stamps/pieces.hpp"
#include "steps/step.hpp"

namespace tileloom::recipe {

using WfcTileList = std::vector<wfc::TileIndex>;

/// Multiplies the weights of `tiles` by `value`. Where `value` is 0 or less, they cannot stand.
struct WeightFactor {
    WfcTileList tiles;
    rules::Filter value;
};

/// The tiles of a `wfc` step. Each pose is a tile of its own, and every tile has `faces`.
struct WfcTiles {
    wfc::RuleSetSettings settings;
    std::vector<rules::Stamp> stamps;  ///< What each tile prints on its block.
    std::vector<WeightFactor> factors;
    /// Every name by which a recipe can refer to tiles.
    std::map<std::string, WfcTileList, std::less<>> by_name;
    std::vector<wfc::Exits> exits;  ///< The sides by which each tile may be left.
    /// Each prop's first tile, which is the one that a count counts.
    std::map<std::string, wfc::TileIndex> prop_corners;

    // Only for tiles written in the recipe, and only until patterns replace them.
    WfcTileList as_written;  ///< The tiles in their written pose.
    WfcTileList turned;      ///< Each tile after a quarter turn; itself if it has no such pose.
    WfcTileList mirrored;
    std::vector<SourceLocation> places;

    std::shared_ptr<const wfc::Patterns> patterns;  ///< Null unless the tiles are patterns.
    std::vector<rules::Stamp> symbols;              ///< The tiles that the patterns show.

    /// The tiles of that name. If there are none, records a fault.
    WfcTileList named(const Value& name) const;
    /// The tiles of a list of names, ascending.
    WfcTileList listed(const Value& names) const;
};

/// Reads the tiles that are written in the step.
WfcTiles read_wfc_tiles(const Step& step, std::int32_t scale);
/// Loads the tiles of the rule file that the step names.
WfcTiles load_wfc_tiles(const Step& step, std::int32_t scale);

// The keys of a `wfc` step that lay its tiles out in rows, by name.

Key wfc_props_key();
Key wfc_patterns_key();

/// Adds the parts of the step's `props`.
void add_wfc_props(const Step& step, WfcTiles& tiles);
/// Replaces the tiles by the squares that the step's `patterns` hold.
void use_wfc_patterns(const Step& step, WfcTiles& tiles);

}  // namespace tileloom::recipe
