#pragma once

#include "blocks/background.hpp"
#include "problem.hpp"

namespace tileloom::wfc {

/// Starts from the background, then solves overlapping blocks again, each within the fixed ring
/// of cells around it (after Merrell's model synthesis, 2007).
///
/// The map obeys the rules at every moment, and working memory does not grow with it. A limit
/// is left unmet if its block could not be solved: the caller checks.
Solution solve_in_blocks(const Problem& problem, const Background& background);

}  // namespace tileloom::wfc
