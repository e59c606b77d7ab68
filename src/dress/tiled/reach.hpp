#pragma once

#include "tiled/plan.hpp"

namespace tileloom::dressing::automap {

/// Sets the plan's `reach`, and `feeds_itself` of each rule.
void measure_reach(Plan& plan);

}  // namespace tileloom::dressing::automap
