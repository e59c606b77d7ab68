#pragma once

#include <functional>

#include <tileloom/map/map.hpp>

namespace tileloom {

/// Runs `autotile`, which changes `tiles`, and then brings the layers "blocked" and "collision" up
/// to date if Tileloom gave the map any.
Status with_derived_layers(Map& map, const TileLayer& tiles,
                           const std::function<Status()>& autotile);

}  // namespace tileloom
