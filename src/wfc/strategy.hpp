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

/// Chooses how to solve a map, by its size and its rules, and tries harder as ways fail.
Result<Solution, Failure> find_solution(const Problem& problem);

}  // namespace tileloom::wfc
