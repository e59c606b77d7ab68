#pragma once

#include <tileloom/core/cells_in.hpp>
#include <tileloom/map/object.hpp>
#include <tileloom/map/projection.hpp>

// Which cells Automapping takes an object to cover, and other sums on rectangles of cells.
namespace tileloom::dressing::automap {

constexpr Rect cell_rect(Point cell) {
    return Rect::at(cell, {1, 1});
}

constexpr Rect moved(Rect area, Point by) {
    return Rect::at(area.origin() + by, area.size());
}

/// Every sum of a cell of `a` and a cell of `b`.
constexpr Rect swept(Rect a, Rect b) {
    if (a.empty() || b.empty()) return {};
    return {a.x + b.x, a.y + b.y, a.width + b.width - 1, a.height + b.height - 1};
}

constexpr bool holds(Rect outer, Rect inner) {
    return intersection(outer, inner) == inner;
}

/// The cells under the unturned box. A side is 0 where the object lies on a line between cells.
inline Rect footprint_of(const MapObject& object, const Projection& grid) {
    constexpr Rect world{-(1 << 29), -(1 << 29), 1 << 30, 1 << 30};
    const auto cell_at = [&](Vec2 logical, bool rounds_up) {
        const Vec2 cells = logical / to_vec2(grid.logical_cell_size());
        const Point cell =
            grid.is_staggered() ? grid.pixel_to_cell(logical + grid.origin) : floor_to_point(cells);
        const Point kept{std::clamp(cell.x, world.x, -world.x),
                         std::clamp(cell.y, world.y, -world.y)};
        if (grid.is_staggered() || !rounds_up) return kept;
        return kept + Point{cells.x > kept.x ? 1 : 0, cells.y > kept.y ? 1 : 0};
    };
    const Point first = cell_at(object.shape.position, false);
    const Point size = cell_at(object.shape.position + object.shape.size, true) - first;
    return {first.x, first.y, std::max(size.x, 0), std::max(size.y, 0)};
}

/// With no side of 0.
constexpr Rect thickened(Rect footprint) {
    return {footprint.x, footprint.y, std::max(footprint.width, 1), std::max(footprint.height, 1)};
}

/// Whether a footprint touches a region, judged at the cells of `area`. One that lies on a line
/// needs the cells on both sides, and one on a corner touches nothing.
template <typename InRegion>
bool touches(Rect footprint, Rect area, InRegion in_region) {
    const Point across{footprint.width == 0 ? 1 : 0, footprint.height == 0 ? 1 : 0};
    if (across == Point{1, 1}) return false;
    for (const Point cell : CellsIn(intersection(thickened(footprint), area))) {
        if (in_region(cell) && in_region(cell - across)) return true;
    }
    return false;
}

}  // namespace tileloom::dressing::automap
