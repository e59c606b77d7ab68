#pragma once

#include <span>

#include "contour.hpp"

// Shapes that are drawn by hand miss their cell's edge, and each other, by a fraction of a pixel.
// Welding closes those cracks. It moves only freehand contours, and only sides that run along what
// they miss, so slopes, curves and lone corners stay where they are.
namespace tileloom::collision {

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
