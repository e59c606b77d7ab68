#pragma once

#include "language/scope.hpp"
#include "language/value.hpp"
#include "program/program.hpp"

namespace tileloom::recipe {

/// Compiles the recipe's `steps`, with the groups that they use, into `scope`, and lists them in
/// `program`. Returns false if a step could not even be read, so that its names are unknown.
bool compile_steps(Scope& scope, const Value& recipe, std::span<const CustomStep> customs,
                   RecipeProgram& program);

}  // namespace tileloom::recipe
