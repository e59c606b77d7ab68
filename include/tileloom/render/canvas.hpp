#pragma once

#include <span>

#include <tileloom/map/map.hpp>

// The view that makes a picture of everything. It is in whole pixels, and is a `Box` because the
// pixels of a far cell do not fit a `Rect`.
namespace tileloom {

/// The map's `frame` if it has one. Otherwise, as in Tiled, the box around its cells and its image
/// layers, widened on each side by the largest offset of a tile layer. An infinite map's cells are
/// the blocks of 16x16 that it uses. Hidden layers count; tall tiles and objects do not.
Box canvas_of(const Map& map);
/// The box around some of its cells.
Box canvas_of(const Map& map, Rect cells);

/// The box around all the maps at their places. As in Tiled, offsets and images do not widen it.
Box canvas_of(std::span<const Map> world);

}  // namespace tileloom
