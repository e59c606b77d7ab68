#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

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

}  // namespace tileloom
