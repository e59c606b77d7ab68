#pragma once

#include "ldtk/draft.hpp"

namespace tileloom::formats::ldtk {

/// Gives the draft the `defs` of the project that it came from, in the form of LDtk 1.5.
void adopt_definitions(json::Object definitions, Draft& draft);

}  // namespace tileloom::formats::ldtk
