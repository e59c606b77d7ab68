#pragma once

#include <cmath>
#include <cstdint>
#include <tuple>
#include <vector>

#include <tileloom/core/geometry.hpp>

#include "context.hpp"

// Outlines are worked out in whole steps of a fine grid, so that every test is exact. An edge is
// at most 2^29 steps across, which keeps products within 64 bits.
namespace tileloom::collision {

/// The solid is on its right, as seen on the screen.
struct Edge {
    Point from;
    Point to;
    Surface surface = no_surface;

    Point direction() const { return to - from; }
    Edge moved(Point by) const { return {from + by, to + by, surface}; }

    friend bool operator==(const Edge&, const Edge&) = default;
};

using Edges = std::vector<Edge>;

/// Positive when `b` is clockwise of `a`.
constexpr std::int64_t exact_cross(Point a, Point b) {
    return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x;
}

constexpr std::int64_t exact_dot(Point a, Point b) {
    return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y;
}

/// Rounds towards negative infinity. `divisor` must be positive.
constexpr std::int64_t divide_down(std::int64_t value, std::int64_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// Halves go up on both sides of zero, so a shape rounds the same wherever it is.
inline std::int64_t nearest_step(double steps) {
    return static_cast<std::int64_t>(std::floor(steps + 0.5));
}

/// Sort keys: by column and then row, or the other way round.
inline constexpr auto column_first = [](Point p) { return p.x * (std::int64_t{1} << 32) + p.y; };
inline constexpr auto row_first = [](Point p) { return column_first({p.y, p.x}); };

inline constexpr auto edge_order = [](const Edge& edge) {
    return std::tuple(edge.surface, row_first(edge.from), row_first(edge.to));
};

/// Adds what lies of `edge` in the box from (0, 0) to `size`.
///
/// The rest of a solid edge is pressed flat onto the box's sides, so rings stay closed and wind
/// round the same points of the box. Boxes that share a side cut an edge at the same point.
void add_clipped(const Edge& edge, Size size, Edges& clipped);

/// For each surface, the boundary of all that its edges wind round; they must form closed rings.
/// One-way edges enclose nothing, and only lose their overlaps.
///
/// In the result, the edges of a surface meet only at their ends.
Edges unite(Edges edges);

}  // namespace tileloom::collision
