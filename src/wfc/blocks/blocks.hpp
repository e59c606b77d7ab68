#pragma once

#include "blocks/background.hpp"
#include "problem.hpp"

namespace tileloom::wfc {

/// Starts from the background, then solves overlapping blocks again, each within the fixed ring
/// of cells around it (after Merrell's model synthesis, 2007).
///
/// The map is valid at every moment, and working memory does not grow with the map. A limit stays
/// unmet if its block could not be solved, so the caller must check.
Solution solve_in_blocks(const Problem& problem, const Background& background);

}  // namespace tileloom::wfc
