#pragma once

#include <algorithm>

#include <tileloom/core/geometry.hpp>

// Geometry with fractions. As on a screen, y grows downwards and angles turn clockwise.
namespace tileloom {

struct Vec2 {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return Vec2{} - a; }
    friend constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
    /// Axis by axis, as is the division.
    friend constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
    friend constexpr Vec2 operator/(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }
};

constexpr Vec2 to_vec2(Point point) {
    return {static_cast<double>(point.x), static_cast<double>(point.y)};
}

constexpr Vec2 to_vec2(Size size) {
    return to_vec2(Point{size.width, size.height});
}

constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` is clockwise of `a`.
constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// Rounds down, and stops at the limits of a `Point`.
Point floor_to_point(Vec2 position);

/// An axis-aligned rectangle.
struct Box {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    static constexpr Box at(Vec2 origin, Vec2 size) { return {origin.x, origin.y, size.x, size.y}; }

    constexpr Vec2 origin() const { return {x, y}; }
    constexpr Vec2 size() const { return {width, height}; }
    constexpr double right() const { return x + width; }
    constexpr double bottom() const { return y + height; }
    constexpr Box moved(Vec2 by) const { return at(origin() + by, size()); }

    friend constexpr bool operator==(Box, Box) = default;
};

constexpr Box to_box(Rect rect) {
    return Box::at(to_vec2(rect.origin()), to_vec2(rect.size()));
}

/// The smallest box around both. One with no area still counts.
constexpr Box enclosing(Box a, Box b) {
    const Vec2 low{std::min(a.x, b.x), std::min(a.y, b.y)};
    return Box::at(low,
                   Vec2{std::max(a.right(), b.right()), std::max(a.bottom(), b.bottom())} - low);
}

/// Rounds outwards, and stops at the limits of a `Rect`.
Rect enclosing_rect(Box box);

/// Takes the point p to `origin + x_axis * p.x + y_axis * p.y`.
struct Affine {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 origin;

    static constexpr Affine translation(Vec2 by) { return {.origin = by}; }
    static constexpr Affine scaling(Vec2 by) { return {{by.x, 0}, {0, by.y}}; }
    /// Exact at multiples of 90.
    static Affine rotation(double degrees);

    /// For a direction or a distance, which does not move with the origin.
    constexpr Vec2 apply_to_vector(Vec2 v) const { return x_axis * v.x + y_axis * v.y; }
    constexpr Vec2 apply(Vec2 point) const { return origin + apply_to_vector(point); }
    /// The box around what `box` becomes.
    Box apply(Box box) const;

    /// This one first, then `next`.
    constexpr Affine then(const Affine& next) const {
        return {next.apply_to_vector(x_axis), next.apply_to_vector(y_axis), next.apply(origin)};
    }

    /// Negative when it mirrors, and zero when it has no inverse.
    constexpr double determinant() const { return cross(x_axis, y_axis); }

    /// The point that becomes `point`. It divides last, so it is exact more often than `inverse`.
    constexpr Vec2 undo(Vec2 point) const {
        const Vec2 v = point - origin;
        return {cross(v, y_axis) / determinant(), cross(x_axis, v) / determinant()};
    }

    constexpr Affine inverse() const {
        const Affine linear{x_axis, y_axis};
        return {linear.undo({1, 0}), linear.undo({0, 1}), undo({})};
    }

    friend constexpr bool operator==(const Affine&, const Affine&) = default;
};

}  // namespace tileloom
