#pragma once

#include <tileloom/dress/ldtk/auto_layer.hpp>

namespace tileloom::dressing::ldtk {

/// Around the sums of a point of `a` and one of `b`.
constexpr Rect sums_of(Rect a, Rect b) {
    return {a.x + b.x, a.y + b.y, a.width + b.width - 1, a.height + b.height - 1};
}

constexpr Rect mirrored_area(Rect area, Flips flips) {
    const Point last = area.origin() + Point{area.width - 1, area.height - 1};
    return enclosing(Rect::at(mirrored(area.origin(), flips), {1, 1}),
                     Rect::at(mirrored(last, flips), {1, 1}));
}

}  // namespace tileloom::dressing::ldtk
