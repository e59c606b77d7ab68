#pragma once

#include <vector>

#include <tileloom/map/map.hpp>

#include "tile_parts.hpp"

namespace tileloom::collision {

/// The shape of an object, which has no contour, or else a piece of that shape's contour.
struct ObjectPart {
    Part part;
    Point cell;  ///< The one that has its top left corner.
    Point home;  ///< That of the whole shape.
};

/// Of the objects that touch the options' region, in the reading order of their cells. Unless the
/// context traces outlines, there are no pieces.
std::vector<ObjectPart> parts_of_objects(const Map& map, const Layer& layer, Context& context);

}  // namespace tileloom::collision
