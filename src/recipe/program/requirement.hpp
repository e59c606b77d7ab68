#pragma once

#include "language/scope.hpp"

namespace tileloom::recipe {

/// Adds a stage that fails with `budget_exhausted` unless the `require` line holds.
void compile_requirement(Scope& scope, const DocumentNode& line);

}  // namespace tileloom::recipe
