#pragma once

#include <optional>

#include "language/scope.hpp"

namespace tileloom::recipe {

/// A stage that fails with `budget_exhausted` unless the `require` line holds.
std::optional<rules::Stage> compile_requirement(Scope& scope, const DocumentNode& line);

}  // namespace tileloom::recipe
