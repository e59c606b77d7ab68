#pragma once

#include <filesystem>

#include <tileloom/map/map.hpp>

// A frame is a map with tilesets, properties and empty layers.
namespace tileloom::merging {

/// Whether `generate` worked the layer out from the map's tiles, so that merging must do so anew.
bool is_derived_collision(const Map& map, const Layer& layer);

/// An infinite frame. It keeps the pixels, not the paths, of the images written beside the shard.
Result<Map> frame_of_shard(const Map& shard, const std::filesystem::path& path);
/// A finite copy of `frame` that covers `area` of its world.
Result<Map> frame_for(const Map& frame, Rect area);

}  // namespace tileloom::merging
