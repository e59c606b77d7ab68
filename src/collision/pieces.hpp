#pragma once

#include <vector>

#include "contour.hpp"

namespace tileloom::collision {

/// Contours that together cover what `whole` does, each no larger than a chunk and with few points.
/// An object can be as large as the map, and `unite` is quadratic in what lies in one column.
std::vector<Contour> cut_into_pieces(const Contour& whole, Vec2 cell);

}  // namespace tileloom::collision
