#pragma once

#include <tileloom/core/geometry.hpp>

namespace tileloom {

/// Row by row from the top, each from the left.
struct ReadingOrder {
    constexpr bool operator()(Point a, Point b) const { return a.y != b.y ? a.y < b.y : a.x < b.x; }
};

}  // namespace tileloom
