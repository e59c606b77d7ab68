#pragma once

#include "strategy.hpp"

namespace tileloom::wfc {

/// Puts a failure into words. For a map that wraps, also tests whether wrapping is the cause.
SolveError report_failure(const Problem& problem, const Failure& failure);

}  // namespace tileloom::wfc
