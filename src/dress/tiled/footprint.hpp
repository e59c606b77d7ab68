#pragma once

#include <tileloom/core/cells_in.hpp>
#include <tileloom/map/object.hpp>
#include <tileloom/map/projection.hpp>

#include "swept.hpp"

// Which cells Automapping takes an object to cover, and other sums on rectangles of cells.
namespace tileloom::dressing::automap {

constexpr Rect cell_rect(Point cell) {
    return Rect::at(cell, {1, 1});
}

constexpr Rect moved(Rect area, Point by) {
    return Rect::at(area.origin() + by, area.size());
}

constexpr bool holds(Rect outer, Rect inner) {
    return intersection(outer, inner) == inner;
}

/// The cells from one corner of the unturned box to the other. A side is 0 where the object lies on
/// a line between cells, and may be negative on a staggered grid.
Rect footprint_of(const MapObject& object, const Projection& grid);

/// The cells at which a footprint is looked for, of which there is at least one.
constexpr Rect thickened(Rect footprint) {
    const auto [x, y, width, height] = footprint;
    return enclosing(cell_rect({x, y}),
                     cell_rect({width == 0 ? x : x + width - 1, height == 0 ? y : y + height - 1}));
}

/// Whether a footprint touches a region, judged at the cells of `area`. One that lies on a line
/// needs the cells on both sides, and one on a corner touches nothing.
template <typename InRegion>
bool touches(Rect footprint, Rect area, InRegion in_region) {
    const Point across{footprint.width == 0 ? 1 : 0, footprint.height == 0 ? 1 : 0};
    if (across == Point{1, 1}) return false;
    const Rect sought = intersection(thickened(footprint), area);
    for (Point cell = sought.origin(); cell.y < sought.bottom(); ++cell.y) {
        for (cell.x = sought.x; cell.x < sought.right(); ++cell.x) {
            if (in_region(cell) && in_region(cell - across)) return true;
        }
    }
    return false;
}

}  // namespace tileloom::dressing::automap
