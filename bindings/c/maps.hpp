#pragma once

#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include <tileloom/autotile/terrain_brush.hpp>
#include <tileloom/map/map.hpp>

#include "options.hpp"

struct tileloom_map {
    explicit tileloom_map(tileloom::Map loaded);

    /// After a layer was added or restyled. Indices into the layers change.
    void list_layers();

    /// Null for an index that is out of range.
    tileloom::Layer* layer_at(std::int32_t index) const {
        return index >= 0 && index < info.layer_count ? layers[index] : nullptr;
    }

    tileloom::Map map;
    std::vector<tileloom::Layer*> layers;
    std::vector<tileloom_layer> layer_list;
    std::vector<tileloom_tileset> tileset_list;
    std::string grid_name;
    tileloom_map_info info{};
    /// By layer, tileset and terrain set, since a brush takes long to make.
    std::map<std::tuple<std::int32_t, std::uint32_t, std::uint32_t>, tileloom::TerrainBrush>
        brushes;
    bool belongs_to_world = false;
};

namespace tileloom::c {

Result<std::unique_ptr<tileloom_map>> make_map(Result<Map> map);
Error no_such_layer(std::int32_t index);

/// In the format that the extension names, pictures included.
Status save_any(const Map& map, const std::filesystem::path& path, const tileloom_options& options);

}  // namespace tileloom::c
