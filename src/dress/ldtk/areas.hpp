#pragma once

#include <tileloom/dress/ldtk/auto_layer.hpp>

#include "swept.hpp"

namespace tileloom::dressing::ldtk {

constexpr Rect mirrored_area(Rect area, Flips flips) {
    const Point last = area.origin() + Point{area.width - 1, area.height - 1};
    return enclosing(Rect::at(mirrored(area.origin(), flips), {1, 1}),
                     Rect::at(mirrored(last, flips), {1, 1}));
}

}  // namespace tileloom::dressing::ldtk
