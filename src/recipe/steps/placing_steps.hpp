#pragma once

#include "steps/step.hpp"

// The steps of `region_steps()` that place markers.
namespace tileloom::recipe {

StepKind pick_kind();
StepKind lock_kind();

}  // namespace tileloom::recipe
