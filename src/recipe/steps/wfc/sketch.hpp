#pragma once

#include "steps/wfc/blocks.hpp"

namespace tileloom::recipe {

/// Nothing unless the recipe is compiled for a sketch, and the step's tiles draw single cells.
std::optional<SteeredWfc::Sketch> sketch_for(const Step& step, const WfcTiles& tiles);

/// Pins the painted cells, so that the open cells fit them. A painted cell that breaks the
/// adjacency is left alone, but still limits the open cells beside it.
Status fit_to_sketch(const WfcBlocks& blocks, wfc::Constraints& constraints);

}  // namespace tileloom::recipe
