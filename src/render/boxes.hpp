#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include <tileloom/core/geometry.hpp>

namespace tileloom::render {

/// Touching edges do not count, and nothing overlaps a box that is not a number.
inline bool overlap(Box a, Box b) {
    return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

inline bool has_area(Box box) {
    return box.width > 0 && box.height > 0;
}

/// Grows `bounds` to hold `more`.
inline void include(std::optional<Box>& bounds, std::optional<Box> more) {
    if (more) bounds = enclosing(bounds.value_or(*more), *more);
}

/// Has no area if the boxes do not overlap.
inline Box common_part(Box a, Box b) {
    if (!overlap(a, b)) return {};
    const Vec2 low{std::max(a.x, b.x), std::max(a.y, b.y)};
    return Box::at(low,
                   Vec2{std::min(a.right(), b.right()), std::min(a.bottom(), b.bottom())} - low);
}

inline Vec2 rounded_down(Vec2 point) {
    return {std::floor(point.x), std::floor(point.y)};
}

/// To multiples of `step`, which is a power of two.
inline Box rounded_outwards(Box box, double step = 1) {
    const Vec2 low = rounded_down(box.origin() * (1 / step)) * step;
    const Vec2 high{std::ceil(box.right() / step), std::ceil(box.bottom() / step)};
    return Box::at(low, high * step - low);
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
