#pragma once

#include "viewer.hpp"

namespace tileloom::viewer {

/// With ImGui: the side panel, the findings, and what is under the cursor.
void draw_panels(Viewer& viewer, const MeshList& frame);

}  // namespace tileloom::viewer
