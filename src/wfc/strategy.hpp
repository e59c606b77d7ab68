#pragma once

#include <optional>

#include "patch_solver.hpp"
#include "problem.hpp"

namespace tileloom::wfc {

struct Failure {
    bool proved = false;
    std::optional<Point> cell;  ///< Where `conflict` lies on the map.
    Conflict conflict;
};

/// Chooses how to solve a map, by its size and its rules, and tries harder as ways fail.
Result<Solution, Failure> find_solution(const Problem& problem);

}  // namespace tileloom::wfc
