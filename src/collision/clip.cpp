#include "edge.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace tileloom::collision {
namespace {

Point transposed(Point point) {
    return {point.y, point.x};
}

/// The nearest grid point to where the edge crosses the column `x`, whichever way it runs.
std::optional<Point> crossing_of_column(Point from, Point to, std::int32_t x) {
    if (from.x > to.x) std::swap(from, to);
    if (x <= from.x || x >= to.x) return {};
    const std::int64_t width = to.x - from.x;
    const std::int64_t rise = std::int64_t{x - from.x} * (to.y - from.y);
    return Point{x, from.y + static_cast<std::int32_t>(divide_down(2 * rise + width, 2 * width))};
}

/// Its ends and crossings in order. Spare places repeat the start.
std::array<Point, 6> stops_along(const Edge& edge, Size size) {
    const auto at_column = [&](std::int32_t x) {
        return crossing_of_column(edge.from, edge.to, x).value_or(edge.from);
    };
    const auto at_row = [&](std::int32_t y) {
        const auto crossing = crossing_of_column(transposed(edge.from), transposed(edge.to), y);
        return crossing ? transposed(*crossing) : edge.from;
    };
    std::array stops{edge.from, at_column(0),        at_column(size.width),
                     at_row(0), at_row(size.height), edge.to};
    std::ranges::sort(stops, {}, [&](Point stop) { return exact_dot(stop, edge.direction()); });
    return stops;
}

}  // namespace

void add_clipped(const Edge& edge, Size size, Edges& clipped) {
    const auto pressed = [&](Point p) {
        return Point{std::clamp(p.x, 0, size.width), std::clamp(p.y, 0, size.height)};
    };
    const auto add = [&](Point from, Point to) {
        const Edge piece{pressed(from), pressed(to), edge.surface};
        // A one-way edge along the right or bottom side is the next box's.
        const Point corner{std::min(from.x, to.x), std::min(from.y, to.y)};
        if (is_one_way(edge.surface) && !Rect::at({}, size).contains(corner)) return;
        if (piece.from != piece.to) clipped.push_back(piece);
    };
    if (pressed(edge.from) == edge.from && pressed(edge.to) == edge.to) {
        add(edge.from, edge.to);
        return;
    }
    const std::array<Point, 6> stops = stops_along(edge, size);
    for (std::size_t i = 1; i < stops.size(); ++i) add(stops[i - 1], stops[i]);
}

}  // namespace tileloom::collision
