#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include <tileloom/core/geometry.hpp>

namespace tileloom {

/// x grows to the right and y downwards, in cells or pixels.
struct Point {
    std::int32_t x = 0;
    std::int32_t y = 0;

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

struct Size {
    std::int32_t width = 0;
    std::int32_t height = 0;

    constexpr bool empty() const { return width <= 0 || height <= 0; }
    constexpr std::int64_t area() const { return empty() ? 0 : std::int64_t{width} * height; }

    friend constexpr bool operator==(Size, Size) = default;
};

/// Half-open: `right()` and `bottom()` lie just outside.
struct Rect {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;

    static constexpr Rect at(Point origin, Size size) {
        return {origin.x, origin.y, size.width, size.height};
    }

    constexpr Point origin() const { return {x, y}; }
    constexpr Size size() const { return {width, height}; }
    constexpr bool empty() const { return size().empty(); }
    constexpr std::int64_t right() const { return std::int64_t{x} + width; }
    constexpr std::int64_t bottom() const { return std::int64_t{y} + height; }
    constexpr bool contains(Point p) const {
        return p.x >= x && p.y >= y && p.x < right() && p.y < bottom();
    }

    friend constexpr bool operator==(Rect, Rect) = default;
};

constexpr Rect intersection(Rect a, Rect b) {
    const std::int32_t x = std::max(a.x, b.x);
    const std::int32_t y = std::max(a.y, b.y);
    const std::int64_t width = std::min(a.right(), b.right()) - x;
    const std::int64_t height = std::min(a.bottom(), b.bottom()) - y;
    if (width <= 0 || height <= 0) return {};
    return {x, y, static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)};
}

/// The smallest rectangle around both. An empty one does not count, and a side stops at 2^31 - 1.
constexpr Rect enclosing(Rect a, Rect b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    const std::int32_t x = std::min(a.x, b.x);
    const std::int32_t y = std::min(a.y, b.y);
    const auto side = [](std::int64_t length) {
        return static_cast<std::int32_t>(std::min<std::int64_t>(length, INT32_MAX));
    };
    return {x, y, side(std::max(a.right(), b.right()) - x),
            side(std::max(a.bottom(), b.bottom()) - y)};
}

/// With `margin` more on every side. The result must fit in 32 bits.
constexpr Rect grown(Rect area, std::int32_t margin) {
    return {area.x - margin, area.y - margin, area.width + 2 * margin, area.height + 2 * margin};
}

/// Rounds towards negative infinity. `divisor` must be positive.
constexpr std::int32_t floor_div(std::int32_t value, std::int32_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// Always in [0, divisor). `divisor` must be positive.
constexpr std::int32_t floor_mod(std::int32_t value, std::int32_t divisor) {
    const std::int32_t remainder = value % divisor;
    return remainder < 0 ? remainder + divisor : remainder;
}

/// The cell that `cell` stands for when opposite edges of a grid of that size meet.
constexpr Point wrapped(Point cell, Size size) {
    return {floor_mod(cell.x, size.width), floor_mod(cell.y, size.height)};
}

/// The sides of a cell, clockwise. They index arrays, hence the plain enum.
struct Sides {
    enum Side : std::uint8_t { up, right, down, left };
};
using Side = Sides::Side;

inline constexpr std::array<Side, 4> all_sides{Side::up, Side::right, Side::down, Side::left};

constexpr Side opposite(Side side) {
    return all_sides[(side + 2) % 4];
}

/// The offset of the neighbour on that side.
constexpr Point step(Side side) {
    constexpr std::array<Point, 4> steps{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
    return steps[side];
}

constexpr std::string_view name_of(Side side) {
    constexpr std::array<std::string_view, 4> names{"up", "right", "down", "left"};
    return names[side];
}

// Geometry with fractions. As on a screen, y grows downwards and angles turn clockwise.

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
