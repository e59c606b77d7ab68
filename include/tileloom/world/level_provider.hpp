#pragma once

#include <stop_token>

#include <tileloom/map/map.hpp>
#include <tileloom/world/resource_scope.hpp>
#include <tileloom/world/world_layout.hpp>

namespace tileloom {

/// Lists the levels of a world and makes their maps. `open_levels` gives one for a file.
class LevelProvider {
public:
    virtual ~LevelProvider() = default;

    /// The same for as long as the provider lives.
    virtual const WorldLayout& layout() const = 0;

    /// A new map of one of the layout's levels. Whatever must outlive the map goes in `resources`.
    /// Several threads may call it at once, even for one level.
    virtual Result<Map> load(const LevelInfo& level, ResourceScope& resources,
                             std::stop_token stop) = 0;
};

}  // namespace tileloom
