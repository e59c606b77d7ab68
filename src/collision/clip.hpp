#pragma once

#include "edge.hpp"

namespace tileloom::collision {

/// Adds what lies of `edge` in the box from (0, 0) to `size`.
///
/// The rest of a solid edge is pressed flat onto the box's sides, so rings stay closed and wind
/// round the same points of the box. Boxes that share a side cut an edge at the same point.
void add_clipped(const Edge& edge, Size size, Edges& clipped);

}  // namespace tileloom::collision
