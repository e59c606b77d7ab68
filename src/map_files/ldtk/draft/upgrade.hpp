#pragma once

#include "ldtk/draft/draft.hpp"

namespace tileloom::formats::ldtk {

/// Gives a project's own members the meaning that they had in its version.
void upgrade_settings(json::Object& project, std::pair<int, int> version);

/// Gives the draft the `defs` of the project that it came from, in the form of LDtk 1.5.
void adopt_definitions(json::Object definitions, Draft& draft);

}  // namespace tileloom::formats::ldtk
