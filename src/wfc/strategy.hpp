#pragma once

#include <optional>

#include "blocks/background.hpp"
#include "problem.hpp"
#include "search/patch_solver.hpp"

namespace tileloom::wfc {

struct Failure {
    bool proved = false;
    std::optional<Point> cell;  ///< Where `conflict` lies on the map.
    Conflict conflict;
};

/// Chooses a method by the map's size and adjacency, and moves on to costlier ones as each fails.
Result<Solution, Failure> find_solution(const Problem& problem);

/// Puts a failure into words. For a map that wraps, also tests whether wrapping is the cause.
SolveError report_failure(const Problem& problem, const Failure& failure);

/// Starts from the background, then solves overlapping blocks again, each within the fixed ring
/// of cells around it (after Merrell's model synthesis, 2007).
///
/// The map is valid at every moment, and working memory does not grow with the map. A limit stays
/// unmet if its block could not be solved, so the caller must check.
Solution solve_in_blocks(const Problem& problem, const Background& background);

/// Edits a solved map until its counts and walks hold, or reports one that does not.
Result<void, SolveError> meet_counts_and_walks(const Problem& problem,
                                               const Constraints& constraints, TileGrid& tiles);

}  // namespace tileloom::wfc
