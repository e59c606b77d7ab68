#include "steps/step.hpp"

namespace tileloom::recipe {

// clang-format off
// region


// route


// scatter


// marker

std::vector<StepKind> marker_steps() { return {}; }

// theme

std::vector<StepKind> theme_steps() { return {}; }

// stamp

std::vector<StepKind> stamp_steps() { return {}; }

// wfc

std::vector<StepKind> wfc_steps() { return {}; }

// clang-format on

}  // namespace tileloom::recipe
