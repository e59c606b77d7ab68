#pragma once

#include <tileloom/wfc/solve.hpp>

#include "steps/wfc/blocks.hpp"

namespace tileloom::recipe {

/// The board's constraints on the blocks, with cells counted from the corner of `blocks.bounds()`.
Result<wfc::Constraints> constraints_on(const WfcBlocks& blocks);

/// Solves the blocks as one finite map. `budget_exhausted` means that another seed might succeed.
Result<SolvedBlocks> solve_blocks(const WfcBlocks& blocks, std::uint64_t seed, const Job& job);

}  // namespace tileloom::recipe
