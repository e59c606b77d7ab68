#pragma once

#include <span>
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

/// Contours that together cover what `whole` does, each no larger than a chunk and with few points.
/// An object can be as large as the map, and `unite` is quadratic in what lies in one column.
std::vector<Contour> cut_into_pieces(const Contour& whole, Vec2 cell);

// Shapes that are drawn by hand miss their cell's edge, and each other, by a fraction of a pixel.
// Welding closes those cracks. It moves only freehand contours, and only sides that run along what
// they miss, so slopes, curves and lone corners stay where they are.

/// The edges of the cells.
struct Lattice {
    Vec2 origin;
    Vec2 cell;
};

/// A miss of this many pixels or more is meant: one, or less in a cell under 16 pixels.
double reach_of_weld(Vec2 cell);

/// Moves the outer sides of the contour onto the edges that they miss by less than `reach`.
/// Returns whether any moved.
bool weld_to_cells(Contour& contour, const Lattice& lattice, double reach);

/// Moves the points that lie on an edge of a cell along it, to a whole pixel if one is very near.
/// The top of a slab then meets that of the next tile without a step.
void level_at_cell_edges(Contour& contour, const Lattice& lattice, double reach);

/// Closes the gaps under `reach` between sides of one surface that face each other.
void weld_together(std::span<Contour* const> contours, double reach, const Context& context);

}  // namespace tileloom::collision
