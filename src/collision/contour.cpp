#include "contour.hpp"

#include <algorithm>
#include <cmath>

namespace tileloom::collision {

Contour contour_of(const Shape& placed, const Shape& drawn, Surface surface) {
    const bool is_line = placed.kind == ShapeKind::polyline;
    if (placed.kind == ShapeKind::point || (is_line && !is_one_way(surface))) return {};
    return {.points = placed.outline(),
            .surface = surface,
            .is_line = is_line,
            .is_freehand = is_freehand(drawn)};
}

bool is_freehand(const Shape& drawn) {
    if (drawn.kind == ShapeKind::ellipse || drawn.kind == ShapeKind::capsule) return false;
    const auto is_off_grid = [](double pixels) {
        return std::abs(pixels - std::round(2 * pixels) / 2) > negligible;
    };
    return std::ranges::any_of(
        drawn.outline(), [&](Vec2 point) { return is_off_grid(point.x) || is_off_grid(point.y); });
}

bool is_out_of_range(Box box) {
    return std::max({-box.x, -box.y, box.right(), box.bottom()}) > farthest_pixel;
}

Box bounds_of(const std::vector<Vec2>& points) {
    Vec2 low = points.front();
    Vec2 high = low;
    for (const Vec2 point : points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    return Box::at(low, high - low);
}

double winding_of(const std::vector<Vec2>& ring) {
    double twice_area = 0;
    for (std::size_t i = 2; i < ring.size(); ++i)
        twice_area += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    return twice_area < 0 ? -1 : 1;
}

}  // namespace tileloom::collision
