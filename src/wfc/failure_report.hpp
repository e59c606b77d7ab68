#pragma once

#include "strategy.hpp"

namespace tileloom::wfc {

/// Puts a failure into words. For a map that wraps, it finds out whether that is the cause.
SolveError report_failure(const Problem& problem, const Failure& failure);

}  // namespace tileloom::wfc
