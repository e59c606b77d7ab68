#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/map/properties.hpp>
#include <tileloom/map/shape.hpp>
#include <tileloom/map/tile.hpp>

namespace tileloom {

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
