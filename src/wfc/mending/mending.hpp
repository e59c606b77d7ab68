#pragma once

#include "problem.hpp"

namespace tileloom::wfc {

/// Edits a solved map until its counts and walks hold, or reports one that does not.
Result<void, SolveError> meet_counts_and_walks(const Problem& problem,
                                               const Constraints& constraints, TileGrid& tiles);

}  // namespace tileloom::wfc
