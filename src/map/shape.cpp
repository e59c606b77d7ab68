#include <tileloom/map/object.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include <tileloom/map/projected_shape.hpp>

namespace tileloom {
namespace {

/// Sines and cosines leave errors of about this share.
constexpr double rounding = 1e-12;

double length_of(Vec2 v) {
    return std::hypot(v.x, v.y);
}

double degrees_of(Vec2 direction) {
    const double degrees = std::atan2(direction.y, direction.x) * (180 / std::numbers::pi);
    // Whole turns and the like come back as they were given.
    const double tidy = std::round(degrees * 1e9) / 1e9;
    return tidy < 0 ? tidy + 360 : std::abs(tidy);
}

bool has_points(ShapeKind kind) {
    return kind == ShapeKind::polygon || kind == ShapeKind::polyline;
}

bool is_along_an_axis(Vec2 v) {
    return std::min(std::abs(v.x), std::abs(v.y)) <= rounding * length_of(v);
}

Box bounds_of(const std::vector<Vec2>& points, Vec2 if_none) {
    Box box = Box::at(points.empty() ? if_none : points.front(), {});
    for (const Vec2 point : points) box = enclosing(box, Box::at(point, {}));
    return box;
}

/// Clockwise round a box whose corners are quarters of an ellipse with those radii.
std::vector<Vec2> rounded_box(Vec2 size, Vec2 radii, std::uint32_t segments) {
    const std::uint32_t steps = std::max(segments / 4, 1U);
    const Vec2 far = size - radii;
    const std::array<Vec2, 4> centres{{far, {radii.x, far.y}, radii, {far.x, radii.y}}};
    std::vector<Vec2> points;
    for (std::uint32_t quarter = 0; quarter < 4; ++quarter) {
        for (std::uint32_t i = 0; i <= steps; ++i) {
            const Vec2 direction = Affine::rotation(90.0 * (quarter * steps + i) / steps).x_axis;
            const Vec2 point = centres[quarter] + direction * radii;
            if (points.empty() || (point != points.back() && point != points.front()))
                points.push_back(point);
        }
    }
    return points;
}

/// In the shape's own space.
std::vector<Vec2> own_outline(const Shape& shape, std::uint32_t segments) {
    const Vec2 size = shape.size;
    if (has_points(shape.kind)) return shape.points;
    if (shape.kind == ShapeKind::point) return {Vec2{}};
    if (shape.kind == ShapeKind::ellipse) return rounded_box(size, size * 0.5, segments);
    if (shape.kind != ShapeKind::capsule) return {{}, {size.x, 0}, size, {0, size.y}};
    const double radius = std::min(size.x, size.y) / 2;
    return rounded_box(size, {radius, radius}, segments);
}

Shape as_points(const Shape& shape, const Affine& whole) {
    Shape result{.kind = has_points(shape.kind) ? shape.kind : ShapeKind::polygon,
                 .position = whole.origin,
                 .points = own_outline(shape, 32)};
    for (Vec2& point : result.points) point = whole.apply_to_vector(point);
    if (whole.determinant() < 0) std::ranges::reverse(result.points);
    result.size = bounds_of(result.points, {}).size();
    return result;
}

/// `across` and `down` are at right angles, and `down` is clockwise of `across`.
Shape as_box(ShapeKind kind, Vec2 corner, Vec2 across, Vec2 down, Vec2 heading) {
    if (is_along_an_axis(heading)) {
        const Box box = Affine{across, down, corner}.apply(Box{0, 0, 1, 1});
        return {kind, box.origin(), box.size()};
    }
    return {kind, corner, {length_of(across), length_of(down)}, degrees_of(heading)};
}

/// Any two conjugate diameters of an ellipse can be turned into its two axes.
Shape as_ellipse(Vec2 centre, Vec2 u, Vec2 v) {
    const double angle = std::atan2(2 * dot(u, v), dot(u, u) - dot(v, v)) / 2;
    const Vec2 across = u * std::cos(angle) + v * std::sin(angle);
    Vec2 down = v * std::cos(angle) - u * std::sin(angle);
    if (cross(across, down) < 0) down = -down;
    return as_box(ShapeKind::ellipse, centre - (across + down) * 0.5, across, down, across);
}

}  // namespace

Affine Shape::placement() const {
    if (rotation == 0) return Affine::translation(position);
    return Affine::translation(-(anchor * size))
        .then(Affine::rotation(rotation))
        .then(Affine::translation(pivot()));
}

Box Shape::bounds() const {
    const Affine placed = placement();
    const Vec2 centre = placed.apply(size * 0.5);
    if (kind == ShapeKind::ellipse) {
        const Vec2 u = placed.x_axis * size.x;
        const Vec2 v = placed.y_axis * size.y;
        const Vec2 extent{length_of({u.x, v.x}), length_of({u.y, v.y})};
        return Box::at(centre - extent * 0.5, extent);
    }
    if (kind == ShapeKind::capsule) {
        const Vec2 ends{std::min(size.x, size.y), std::min(size.x, size.y)};
        const Vec2 extent = placed.apply(Box::at({}, size - ends)).size() + ends;
        return Box::at(centre - extent * 0.5, extent);
    }
    return bounds_of(outline(), position);
}

std::vector<Vec2> Shape::outline(std::uint32_t segments) const {
    std::vector<Vec2> placed = own_outline(*this, segments);
    const Affine transform = placement();
    for (Vec2& point : placed) point = transform.apply(point);
    return placed;
}

Shape transformed(const Shape& shape, const Affine& transform) {
    const Affine whole = shape.placement().then(transform);
    if (shape.kind == ShapeKind::point) return {ShapeKind::point, whole.origin};
    if (has_points(shape.kind)) return as_points(shape, whole);

    const Vec2 across = whole.x_axis * shape.size.x;
    const Vec2 down = whole.y_axis * shape.size.y;
    const Vec2 scale{length_of(whole.x_axis), length_of(whole.y_axis)};
    const bool sheared = std::abs(dot(whole.x_axis, whole.y_axis)) > rounding * scale.x * scale.y;
    const bool stretched = std::abs(scale.x - scale.y) > rounding * scale.x;
    if (sheared && shape.kind == ShapeKind::ellipse)
        return as_ellipse(whole.apply(shape.size * 0.5), across, down);
    if (sheared || (stretched && shape.kind == ShapeKind::capsule)) return as_points(shape, whole);
    if (whole.determinant() < 0)
        return as_box(shape.kind, whole.origin + across, -across, down, -whole.x_axis);
    return as_box(shape.kind, whole.origin, across, down, whole.x_axis);
}

Shape projected(Shape shape, Affine projection, const Affine& next) {
    if (shape.rotation != 0 && projection != Affine::translation(projection.origin)) {
        const Vec2 pivot = projection.apply(shape.pivot());
        projection = projection.then(Affine::translation(-pivot))
                         .then(Affine::rotation(shape.rotation))
                         .then(Affine::translation(pivot));
        shape.rotation = 0;
    }
    return transformed(shape, projection.then(next));
}

}  // namespace tileloom
