#pragma once

#include <cstdint>
#include <vector>

#include <tileloom/core/plane.hpp>

namespace tileloom {

enum class ShapeKind : std::uint8_t {
    rectangle,
    ellipse,
    capsule,  ///< A rectangle whose two short ends are half circles.
    point,
    polygon,
    polyline,
    tile,  ///< The box that a tile's picture fills.
    text,  ///< The box that text is set in.
};

struct Shape {
    ShapeKind kind = ShapeKind::rectangle;
    Vec2 position;  ///< The top left corner before turning, whatever the anchor.
    Vec2 size;
    double rotation = 0;  ///< Degrees clockwise about the pivot.
    /// Where the pivot is, as a share of the size: {0, 1} is the bottom left corner.
    Vec2 anchor;
    std::vector<Vec2> points;  ///< Of a polygon or a polyline, from `position`.

    /// The point by which the designer placed it.
    Vec2 pivot() const { return position + anchor * size; }
    /// From its own space, where `position` is (0, 0), to the space that it lies in.
    Affine placement() const;
    /// The smallest box around it, as turned.
    Box bounds() const;
    /// Its corners or points, as placed. Curves become `segments` straight pieces a full turn.
    std::vector<Vec2> outline(std::uint32_t segments = 32) const;

    friend bool operator==(const Shape&, const Shape&) = default;
};

/// What `shape` becomes, with its anchor at the top left and its rotation in [0, 360).
///
/// - A box that ends up along the axes has no rotation, and one that is sheared becomes a polygon.
/// - An ellipse stays an exact ellipse.
/// - Points take up the rotation, and are reversed by a mirror so that they keep their winding.
Shape transformed(const Shape& shape, const Affine& transform);

}  // namespace tileloom
