#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>

#include <tileloom/map/object.hpp>
#include <tileloom/map/tile_layer.hpp>

namespace tileloom {

struct ImageLayer {
    std::optional<ImageSource> image;
    bool repeat_x = false;
    bool repeat_y = false;
    std::optional<Box> crop;  ///< The part of the image to show, if not all of it.
    Vec2 scale{1, 1};
};

/// A number for each cell, which is never drawn: walls, water, ladders. 0 is nothing.
struct ValueLayer {
    struct Meaning {
        std::string name;  ///< May be empty.
        Color color;
    };

    Size cell_size;  ///< In logical pixels.
    Grid<std::int32_t> values;
    std::map<std::int32_t, Meaning> legend;
};

/// Its members follow it in `Map::layers`.
struct GroupLayer {};

enum class BlendMode : std::uint8_t {
    normal,
    add,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
};

struct LayerStyle {
    bool visible = true;
    double opacity = 1;  ///< From 0 to 1.
    Vec2 offset;         ///< In display pixels.
    Color tint = white;  ///< Multiplies every channel.
    /// The layer is drawn at `offset + (camera - Map::parallax_origin) * (1 - parallax)`,
    Vec2 parallax{1, 1};
    double parallax_scale = 1;  ///< and zoomed by this about that point.
    BlendMode blend = BlendMode::normal;

    friend bool operator==(const LayerStyle&, const LayerStyle&) = default;
};

/// Made by a `Map`, which owns it.
class Layer {
    using Content = std::variant<TileLayer, ObjectLayer, ImageLayer, ValueLayer, GroupLayer>;

public:
    std::string name;  ///< May repeat.
    std::string class_name;
    LayerStyle style;
    Properties properties;
    Notes notes;

    /// From 1, and unique in its map.
    std::uint32_t id() const { return id_; }
    /// Null at the top level.
    const Layer* group() const { return group_; }
    /// Whether it is `other`, or lies in it at any depth.
    bool is_within(const Layer& other) const;
    /// Its style with that of its groups: offsets add, and factors and tints multiply.
    LayerStyle effective_style() const;

    /// Each is null for another kind of layer.
    TileLayer* tiles() { return std::get_if<TileLayer>(&content_); }
    const TileLayer* tiles() const { return std::get_if<TileLayer>(&content_); }
    ObjectLayer* objects() { return std::get_if<ObjectLayer>(&content_); }
    const ObjectLayer* objects() const { return std::get_if<ObjectLayer>(&content_); }
    ImageLayer* image() { return std::get_if<ImageLayer>(&content_); }
    const ImageLayer* image() const { return std::get_if<ImageLayer>(&content_); }
    ValueLayer* values() { return std::get_if<ValueLayer>(&content_); }
    const ValueLayer* values() const { return std::get_if<ValueLayer>(&content_); }
    bool is_group() const { return std::holds_alternative<GroupLayer>(content_); }

private:
    friend class Map;
    Layer(std::uint32_t id, const Layer* group, Content content)
        : id_(id), group_(group), content_(std::move(content)) {}

    std::uint32_t id_;
    const Layer* group_;
    Content content_;
};

}  // namespace tileloom
