#pragma once

#include <tileloom/core/geometry.hpp>

namespace tileloom::streaming {

struct ReadingOrder {
    bool operator()(Point a, Point b) const { return a.y != b.y ? a.y < b.y : a.x < b.x; }
};

}  // namespace tileloom::streaming
