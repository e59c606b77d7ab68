#pragma once

#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include <tileloom/autotile/terrain_brush.hpp>
#include <tileloom/collision/derived_layers.hpp>
#include <tileloom/tools/dress.hpp>

#include "saving.hpp"

struct tileloom_map {
    enum class Owner : std::uint8_t { caller, project, world };

    explicit tileloom_map(tileloom::Map own, Owner holder = Owner::caller);
    /// A level of a project.
    tileloom_map(tileloom::Map& level, tileloom::c::Origin file);

    /// After layers or tilesets were added or restyled. Indices into the layers change.
    void describe();

    /// Null for an index that is out of range.
    tileloom::Layer* layer_at(std::int32_t index) const {
        return index >= 0 && index < info.layer_count ? layers[index] : nullptr;
    }

    /// Before the layer "collision" is read, since that follows the painting only then.
    tileloom::Status settle() const {
        return derived ? derived->renew_collision() : tileloom::Status();
    }

    /// For work that renews both layers by itself, or that adds layers.
    tileloom::Status stop_painting();
    /// After an edit of those cells. Returns a rectangle around the cells that were drawn again.
    tileloom::Result<tileloom::Rect> redress(const tileloom::Layer& layer, tileloom::Rect cells);

    std::optional<tileloom::Map> owned;
    tileloom::Map& map;
    Owner owner;
    tileloom::c::Origin origin;
    std::vector<tileloom::Layer*> layers;
    std::vector<tileloom_layer> layer_list;
    std::vector<tileloom_tileset> tileset_list;
    std::string grid_name;
    tileloom_map_info info{};
    /// By layer, tileset and terrain set, since a brush takes long to make.
    std::map<std::tuple<std::int32_t, std::uint32_t, std::uint32_t>, tileloom::TerrainBrush>
        brushes;
    std::unique_ptr<tileloom::DerivedLayers> derived;  ///< From the first painting on.
    std::optional<tileloom::KeptDresser> dressing;
};

namespace tileloom::c {

Result<std::unique_ptr<tileloom_map>> make_map(Result<Map> map);
Error no_such_layer(std::int32_t index);
/// Fails unless it is a tile layer.
Result<Layer*> tile_layer_at(const tileloom_map& map, std::int32_t index);
/// Sets a tile, and has "blocked" and the art follow. Returns what `redress` does.
Result<Rect> paint_tile(tileloom_map& map, Layer& layer, Point cell, Tile ink);
LoadOptions load_options(const Call& call);
/// Of `count` of the input's maps.
Origin origin_of(const MapInput& input, std::size_t count);

}  // namespace tileloom::c
