#pragma once

#include <tileloom/wfc/solve.hpp>

#include "steps/wfc/blocks.hpp"

namespace tileloom::recipe {

/// What the board asks of the blocks within their bounds, counted from the corner of those.
Result<wfc::Constraints> constraints_on(const WfcBlocks& blocks);

/// Solves them as one finite map. Fails with `budget_exhausted` if another seed or board might do.
Result<SolvedBlocks> solve_blocks(const WfcBlocks& blocks, std::uint64_t seed, const Job& job);

}  // namespace tileloom::recipe
