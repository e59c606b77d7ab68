#include <tileloom/core/geometry.hpp>

#include <cmath>
#include <limits>

#include <tileloom/core/portable_math.hpp>

namespace tileloom {
namespace {

std::int32_t saturate(double whole) {
    using Limits = std::numeric_limits<std::int32_t>;
    if (std::isnan(whole)) return 0;
    return static_cast<std::int32_t>(std::clamp<double>(whole, Limits::min(), Limits::max()));
}

}  // namespace

Point floor_to_point(Vec2 position) {
    return {saturate(std::floor(position.x)), saturate(std::floor(position.y))};
}

Rect enclosing_rect(Box box) {
    // The far sides lie just outside, so they may be one past the last coordinate.
    const auto limited = [](double x, double y) {
        constexpr double limit = 0x1p31;
        return Vec2{std::clamp(x, -limit, limit), std::clamp(y, -limit, limit)};
    };
    const Vec2 low = limited(std::floor(box.x), std::floor(box.y));
    const Vec2 high = limited(std::ceil(box.right()), std::ceil(box.bottom()));
    const Point extent = floor_to_point(high - low);
    return Rect::at(floor_to_point(low), {extent.x, extent.y});
}

Affine Affine::rotation(double degrees) {
    const Vec2 right = portable::direction(degrees);
    return {right, {0 - right.y, right.x}};
}

Box Affine::apply(Box box) const {
    const Vec2 across = x_axis * box.width;
    const Vec2 down = y_axis * box.height;
    const Vec2 back{std::min(across.x, 0.0) + std::min(down.x, 0.0),
                    std::min(across.y, 0.0) + std::min(down.y, 0.0)};
    return Box::at(apply(box.origin()) + back,
                   {std::abs(across.x) + std::abs(down.x), std::abs(across.y) + std::abs(down.y)});
}

}  // namespace tileloom
