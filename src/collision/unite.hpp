#pragma once

#include "edge.hpp"

namespace tileloom::collision {

/// For each surface, the boundary of all that its edges wind round; they must form closed rings.
/// One-way edges enclose nothing, and only lose their overlaps.
///
/// In the result, the edges of a surface meet only at their ends.
Edges unite(Edges edges);

}  // namespace tileloom::collision
