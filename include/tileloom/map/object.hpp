#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/core/geometry.hpp>
#include <tileloom/map/properties.hpp>
#include <tileloom/map/tile.hpp>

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

struct Text {
    enum class Across : std::uint8_t { left, center, right, justify };
    enum class Down : std::uint8_t { top, center, bottom };

    std::string text;
    std::string font = "sans-serif";
    std::int32_t size = 16;  ///< In pixels.
    Color color{0, 0, 0, 255};
    bool bold = false;
    bool italic = false;
    bool underline = false;
    bool strikeout = false;
    bool kerning = true;
    bool wrap = false;
    Across across = Across::left;
    Down down = Down::top;

    friend bool operator==(const Text&, const Text&) = default;
};

/// A loaded object already holds the class and properties that its template and its tile give it.
struct MapObject {
    std::uint32_t id = 0;   ///< From 1, and unique in its map; 0 if it has none.
    std::string source_id;  ///< The file's own id, where that is text.
    std::string name;
    std::string class_name;
    /// In logical space, before the layer's offset. A tile or a text stands upright on its pivot,
    /// and its size is in display pixels.
    Shape shape;
    bool visible = true;
    double opacity = 1;
    Tile tile;                 ///< For `ShapeKind::tile`.
    std::optional<Text> text;  ///< For `ShapeKind::text`.
    Properties properties;
    Notes notes;
};

struct ObjectLayer {
    enum class DrawOrder : std::uint8_t {
        top_down,  ///< By the y of their pivots.
        index,
    };

    std::vector<MapObject> objects;
    DrawOrder draw_order = DrawOrder::top_down;
};

}  // namespace tileloom
