#pragma once

#include <vector>

#include "context.hpp"

namespace tileloom::collision {

/// A scribble can cross itself about as often as the square of this.
inline constexpr std::size_t max_shape_points = 2048;

/// The points of one shape, as outlines and chains take them.
struct Contour {
    std::vector<Vec2> points;  ///< None if it covers nothing and stops nothing.
    Surface surface = no_surface;
    bool is_line = false;  ///< It does not close.
    bool is_hole = false;  ///< It takes its area away from the solid around it.
    /// It was drawn without a grid, so `weld` may move its sides.
    bool is_freehand = false;
};

/// `placed` is what `drawn` became in logical pixels.
Contour contour_of(const Shape& placed, const Shape& drawn, Surface surface);

/// Whether it has straight sides, and a point that is not on a whole or a half pixel.
bool is_freehand(const Shape& drawn);

/// Whether it reaches past `farthest_pixel`.
bool is_out_of_range(Box box);
/// `points` must not be empty.
Box bounds_of(const std::vector<Vec2>& points);
/// 1 if the ring runs clockwise on the screen, and otherwise -1.
double winding_of(const std::vector<Vec2>& ring);

}  // namespace tileloom::collision
