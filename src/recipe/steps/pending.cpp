#include "steps/step.hpp"

namespace tileloom::recipe {

// clang-format off
// region


// route


// scatter


// stamp

std::vector<StepKind> stamp_steps() { return {}; }

// wfc

std::vector<StepKind> wfc_steps() { return {}; }

// clang-format on

}  // namespace tileloom::recipe
