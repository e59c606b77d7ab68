#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tileloom/core/result.hpp>
#include <tileloom/map/tile_layer.hpp>

// Which cells are neighbours, on each kind of grid and at the ends of the coordinates.
namespace tileloom::detail {

/// Fails if cells do not have four sides.
Status check_four_sided(const Projection& grid);

/// Fails if the grid is staggered or hexagonal.
Status check_has_dual(const Projection& grid);

/// The change of coordinates after that many steps through a cell's right and bottom sides. On a
/// staggered grid these face down right and down left, as they do on an isometric one.
Point lattice_offset(const Projection& grid, Point cell, Point steps);

/// `cell + offset`, or nothing past the layer's bounds or the range of the coordinates.
std::optional<Point> offset_within(const TileLayer& layer, Point cell, Point offset);

/// `area` with more rows and columns before and after it, less those that the layer cannot have.
Rect grown_within(const TileLayer& layer, Rect area, std::int32_t before, std::int32_t after);

/// The areas of the chunks of `layer` that hold tiles, or that lie over a chunk of `other` once
/// `grown_within` has grown that chunk. In reading order.
std::vector<Rect> chunks_near(const TileLayer& layer, const TileLayer& other, std::int32_t before,
                              std::int32_t after);

/// One of the four data cells under a cell of the dual grid, by an offset of 0 or -1 on each axis.
/// If the terrain `carries_on`, the row or column along the border stands for the one outside.
std::optional<Point> under_dual(const TileLayer& data, Point cell, Point offset, bool carries_on);

std::vector<Rect> chunk_areas(const TileLayer& layer);

/// Makes a streamed layer fetch the cells up to `steps` from `areas`. Cells that are not loaded
/// would look empty, and borders would be drawn against them.
Status fetch_around(const TileLayer& layer, std::span<const Rect> areas, std::int32_t steps);

}  // namespace tileloom::detail
