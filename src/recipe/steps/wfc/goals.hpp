#pragma once

#include "steps/wfc/stage.hpp"

// What a `wfc` step asks of its map as a whole: counts, paths and connected tiles.
namespace tileloom::recipe {

std::vector<Key> wfc_goal_keys();

/// The tiles' stamps must already have their tags.
void read_wfc_goals(const Step& step, const WfcTiles& tiles, SteeredWfc& settings);

}  // namespace tileloom::recipe
