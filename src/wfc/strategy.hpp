#pragma once

#include <optional>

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

}  // namespace tileloom::wfc
