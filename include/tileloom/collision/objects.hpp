#pragma once

#include <optional>
#include <string>

#include <tileloom/core/job.hpp>
#include <tileloom/map/map.hpp>

namespace tileloom {

struct CollisionLayerSettings {
    std::string name = "collision";
    std::optional<std::string> from;  ///< The one layer to read, if not all.
    /// Polygons from `trace_outlines`, instead of the shapes of `extract_collision`.
    bool outlines = false;
};

/// Adds the map's collision as a hidden layer of objects, which editors and engines can read. One
/// that stops only what comes from above has the property `one_way_property`.
///
/// Without `from`, a map with no collision gets no layer.
Status add_collision_layer(Map& map, const CollisionLayerSettings& settings = {},
                           const Job& job = {});

}  // namespace tileloom
