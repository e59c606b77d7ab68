#pragma once

#include <tileloom/core/grid.hpp>
#include <tileloom/wfc/rule_set.hpp>

namespace tileloom::wfc {

/// Adds a copy of each of `parts`, row by row, and returns the first. The copies stand only
/// together, in that arrangement and uncut by the map's edge; outwardly they fit what the originals
/// do. Give the originals weight 0 unless they may also stand alone.
Result<TileIndex> add_prop(RuleSetSettings& settings, const Grid<TileIndex>& parts,
                           double weight = 1);

}  // namespace tileloom::wfc
