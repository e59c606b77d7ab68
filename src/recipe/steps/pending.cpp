#include "steps/step.hpp"

namespace tileloom::recipe {

// clang-format off
// region

std::vector<StepKind> region_steps() { return {}; }

// route

std::vector<StepKind> route_steps() { return {}; }

// scatter

std::vector<StepKind> scatter_steps() { return {}; }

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
