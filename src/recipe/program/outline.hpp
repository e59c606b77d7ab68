#pragma once

#include "language/type.hpp"
#include "steps/step.hpp"

namespace tileloom::recipe {

/// The keys of a whole recipe.
const Type& recipe_type();

/// The keys of one step, with those that all steps share.
Type type_of(const StepKind& kind);

}  // namespace tileloom::recipe
