#pragma once

#include <tileloom/core/geometry.hpp>

namespace tileloom::dressing {

/// Every sum of a cell of `a` and a cell of `b`.
constexpr Rect swept(Rect a, Rect b) {
    if (a.empty() || b.empty()) return {};
    return {a.x + b.x, a.y + b.y, a.width + b.width - 1, a.height + b.height - 1};
}

}  // namespace tileloom::dressing
