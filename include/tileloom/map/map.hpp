#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <tileloom/map/layer.hpp>

namespace tileloom {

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

    Map(Map&&) noexcept = default;
    Map& operator=(Map&&) noexcept = default;
    Map(const Map&) = delete;
    Map& operator=(const Map&) = delete;
    ~Map() = default;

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

    explicit Map(const MapSettings& settings) : settings_(settings) {}

    Result<Layer*> add_layer(NewLayer layer, Layer::Content content);
    Place end_of(Place layer);

    MapSettings settings_;
    std::shared_ptr<TilesetList> tilesets_ = std::make_shared<TilesetList>();
    std::list<Layer> layers_;
    std::unordered_map<std::uint32_t, Place> places_;
    std::uint32_t next_layer_id_ = 1;
    std::uint64_t revision_ = 0;
};

/// The indices of a world's maps from the bottom up: by depth, and then as listed.
std::vector<std::size_t> order_by_depth(std::span<const Map> world);

}  // namespace tileloom
