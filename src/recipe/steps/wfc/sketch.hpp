#pragma once

#include "steps/wfc/blocks.hpp"

namespace tileloom::recipe {

/// Nothing unless the recipe is compiled for a sketch, and the step's tiles draw single cells.
std::optional<SteeredWfc::Sketch> sketch_for(const Step& step, const WfcTiles& tiles);

/// Pins the painted cells, so that the others fit them. What is painted need not obey the rules:
/// a cell that does not is left alone, and still has a say in the open cells beside it.
Status fit_to_sketch(const WfcBlocks& blocks, wfc::Constraints& constraints);

}  // namespace tileloom::recipe
