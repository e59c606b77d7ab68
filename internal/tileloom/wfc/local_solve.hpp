#pragma once

#include <tileloom/wfc/solve.hpp>

namespace tileloom::wfc {

/// As `solve`, but it meets only the constraints on single cells, and ignores counts and walks. A
/// program that calls this in place of `solve` links none of the mending.
Result<Solution, SolveError> solve_locally(const RuleSet& rules, const SolveOptions& options,
                                           const Job& job);

/// `solve` or `solve_locally`.
using SolveFunction = decltype(&solve);

}  // namespace tileloom::wfc
