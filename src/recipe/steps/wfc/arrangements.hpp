#pragma once

#include "steps/wfc/tiles.hpp"

// The keys of a `wfc` step that lay its tiles out in rows, by name.
namespace tileloom::recipe {

Key wfc_props_key();
Key wfc_patterns_key();

/// Adds the parts of the step's `props`.
void add_wfc_props(const Step& step, WfcTiles& tiles);
/// Replaces the tiles by the squares that the step's `patterns` hold.
void use_wfc_patterns(const Step& step, WfcTiles& tiles);

}  // namespace tileloom::recipe
