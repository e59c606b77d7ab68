#pragma once

#include <algorithm>
#include <cmath>

#include <tileloom/core/plane.hpp>

namespace tileloom::render {

/// Touching edges do not count, and nothing overlaps a box that is not a number.
inline bool overlap(Box a, Box b) {
    return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

inline bool has_area(Box box) {
    return box.width > 0 && box.height > 0;
}

/// It has no area if they do not overlap.
inline Box common_part(Box a, Box b) {
    if (!overlap(a, b)) return {};
    const Vec2 low{std::max(a.x, b.x), std::max(a.y, b.y)};
    return Box::at(low,
                   Vec2{std::min(a.right(), b.right()), std::min(a.bottom(), b.bottom())} - low);
}

inline Vec2 rounded_down(Vec2 point) {
    return {std::floor(point.x), std::floor(point.y)};
}

inline Box rounded_outwards(Box box) {
    const Vec2 low = rounded_down(box.origin());
    return Box::at(low, Vec2{std::ceil(box.right()), std::ceil(box.bottom())} - low);
}

/// Halves go up, so that the result does not depend on which side of zero a map lies. So does a
/// sum such as 1.4 - 0.9 that just misses a half, or it would part from the same sum a tile away.
inline double nearest_whole(double value) {
    constexpr double rounding_error = 0x1p-24;
    return std::floor(value + (0.5 + rounding_error));
}

/// The pixels whose centres lie in the box, or on its right or bottom edge.
inline Box covered_by(Box box) {
    const Vec2 low{nearest_whole(box.x), nearest_whole(box.y)};
    return Box::at(low, Vec2{nearest_whole(box.right()), nearest_whole(box.bottom())} - low);
}

}  // namespace tileloom::render
