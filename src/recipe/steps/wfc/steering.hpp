#pragma once

#include <tileloom/wfc/solve.hpp>

#include "steps/wfc/blocks.hpp"

namespace tileloom::recipe {

/// The board's constraints on the blocks, with cells counted from the corner of `blocks.bounds()`.
Result<wfc::Constraints> constraints_on(const WfcBlocks& blocks);

/// Solves the blocks as one finite map. `budget_exhausted` means that another seed might succeed.
Result<SolvedBlocks> solve_blocks(const WfcBlocks& blocks, std::uint64_t seed, const Job& job);

/// Nothing unless the recipe is compiled for a sketch, and the step's tiles draw single cells.
std::optional<SteeredWfc::Sketch> sketch_for(const Step& step, const WfcTiles& tiles);

/// Pins the painted cells, so that the open cells fit them. A painted cell that breaks the
/// adjacency is left alone, but still limits the open cells beside it.
Status fit_to_sketch(const WfcBlocks& blocks, wfc::Constraints& constraints);

}  // namespace tileloom::recipe
