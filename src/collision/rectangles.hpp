#pragma once

#include <optional>

#include <tileloom/collision/geometry.hpp>

#include "layer_reader.hpp"

namespace tileloom::collision {

/// Adds the rectangles and shapes of the cells in `area`, or of all.
void add_geometry(LayerReader& reader, std::optional<Rect> area, const Context& context,
                  CollisionGeometry& geometry);

}  // namespace tileloom::collision
