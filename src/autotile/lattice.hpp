#pragma once

#include <cstdint>
#include <optional>

#include <tileloom/core/result.hpp>
#include <tileloom/map/tile_layer.hpp>

// Which cells are neighbours, on each kind of grid and at the ends of the coordinates.
namespace tileloom::detail {

/// Fails if cells do not have four sides.
Status check_four_sided(const Projection& grid);

/// The change of coordinates after that many steps through a cell's right and bottom sides. On a
/// staggered grid these face down right and down left, as they do on an isometric one.
Point lattice_offset(const Projection& grid, Point cell, Point steps);

/// Nothing past the ends of the coordinates or the layer's bounds.
std::optional<Point> offset_within(const TileLayer& layer, Point cell, Point offset);

/// `area` with more rows and columns before and after it, less those that the layer cannot have.
Rect grown_within(const TileLayer& layer, Rect area, std::int32_t before, std::int32_t after);

}  // namespace tileloom::detail
