#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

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
    Layer(std::uint32_t id, const Layer* group, Content content);

    std::uint32_t id_;
    const Layer* group_;
    Content content_;
};

/// The order in which the tiles of an orthogonal layer are drawn, always a row at a time.
enum class RenderOrder : std::uint8_t { right_down, right_up, left_down, left_up };

struct MapSettings {
    Size size;  ///< In cells. An infinite map only remembers it.
    Projection projection;
    bool infinite = false;
};

/// Where a map lies among the levels of a world.
struct WorldPlace {
    std::string world;  ///< Its name, where a file has several.
    Point position;     ///< Of the map's display pixel (0, 0).
    std::int32_t depth = 0;
};

/// A new layer goes on top of its group, or of the map.
struct NewLayer {
    std::string name;
    const Layer* group = nullptr;
    std::uint32_t id = 0;  ///< 0 takes the next one that was never used.
};

/// Tilesets and layers. It knows no file format.
///
/// A pointer to a layer stays valid until that layer is removed, even if the map is moved.
class Map {
public:
    static constexpr std::size_t max_group_depth = 64;

    /// Fails if the projection does, or a finite map has no cells.
    static Result<Map> create(const MapSettings& settings);

    Map(Map&& other) noexcept;
    Map& operator=(Map&& other) noexcept;
    Map(const Map&) = delete;
    Map& operator=(const Map&) = delete;
    ~Map();

    std::string name;
    std::string source_id;  ///< The file's own id for it, if it has one.
    std::string class_name;
    std::optional<Color> background;
    RenderOrder render_order = RenderOrder::right_down;
    Vec2 parallax_origin;
    /// The display pixels that the map covers, where its cells do not say: a level of a world.
    std::optional<Rect> frame;
    WorldPlace place;
    Properties properties;
    Notes notes;

    const MapSettings& settings() const { return settings_; }
    Size size() const { return settings_.size; }
    const Projection& projection() const { return settings_.projection; }
    /// Counts changes to the lists of tilesets and layers.
    std::uint64_t revision() const { return revision_; }

    const TilesetList& tilesets() const { return *tilesets_; }
    /// Returns its index. Fails on a name already in use, or past `Tile::max_tilesets`.
    Result<std::uint32_t> add_tileset(std::shared_ptr<const Tileset> tileset);

    /// All of them from the bottom up, each group just before its members.
    const std::list<Layer>& layers() const { return layers_; }
    /// The first of that name, or null.
    Layer* find_layer(std::string_view layer_name);
    const Layer* find_layer(std::string_view layer_name) const;
    Layer* find_layer(std::uint32_t id);
    const Layer* find_layer(std::uint32_t id) const;
    std::uint32_t next_layer_id() const { return next_layer_id_; }

    /// Each fails on an id in use, or a group that is not one of this map's or is nested too deep.
    /// Without settings, a tile layer has the map's bounds. A chunk holds at most 2^24 cells.
    Result<Layer*> add_tile_layer(NewLayer layer);
    Result<Layer*> add_tile_layer(NewLayer layer, const TileLayerSettings& settings);
    Result<Layer*> add_object_layer(NewLayer layer);
    Result<Layer*> add_image_layer(NewLayer layer);
    Result<Layer*> add_value_layer(NewLayer layer);
    Result<Layer*> add_group(NewLayer layer);

    /// Destroys it, and its members if it is a group. Returns whether there was one.
    bool remove_layer(std::uint32_t id);
    /// Fails unless `ids` names each layer directly in `group`, or at the top, exactly once.
    Status set_layer_order(std::span<const std::uint32_t> ids, const Layer* group = nullptr);

private:
    using Place = std::list<Layer>::iterator;

    explicit Map(const MapSettings& settings);

    Result<Layer*> add_layer(NewLayer layer, Layer::Content content);
    Place end_of(Place layer);

    MapSettings settings_;
    std::shared_ptr<TilesetList> tilesets_;
    std::list<Layer> layers_;
    std::unordered_map<std::uint32_t, Place> places_;
    std::uint32_t next_layer_id_ = 1;
    std::uint64_t revision_ = 0;
};

/// The indices of a world's maps from the bottom up: by depth, and then as listed.
std::vector<std::size_t> order_by_depth(std::span<const Map> world);

// Where a tile's picture lands. Drawing and collision both ask here, so they cannot disagree.
// Each transform takes the pixels of the picture, from its top left corner, to display pixels
// before the layer's offset. `tileset` is the tile's own, and must contain it.

/// It stands on the bottom left corner of the cell's box, after turning. On a hexagonal grid,
/// `transpose` turns it by 60 degrees about its centre and `hex_turn` by 120, after the flips.
Affine place_tile(const Projection& projection, Point cell, const Tileset& tileset, Tile tile);

/// The same for a frame of the tile's animation, which is scaled to the tile's own size.
Affine place_frame(const Projection& projection, Point cell, const Tileset& tileset, Tile tile,
                   std::uint32_t frame);

/// The picture of `tile` fills the shape of a tile object. `tile` may be a frame of its animation.
Affine place_tile(const Projection& projection, const Shape& shape, const Tileset& tileset,
                  Tile tile);

/// An object's shape in the map's display pixels, with the offsets of its layer and groups.
Shape display_shape(const Map& map, const Layer& layer, const MapObject& object);

}  // namespace tileloom
