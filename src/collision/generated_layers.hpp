#pragma once

#include <string>
#include <vector>

#include <tileloom/collision/geometry.hpp>
#include <tileloom/core/job.hpp>
#include <tileloom/map/map.hpp>

namespace tileloom::collision {

/// Or with underscores after it, which an added layer gets if the recipe has one of its name.
inline bool has_generated_name(const Layer& layer, const std::string& name) {
    return layer.name.starts_with(name) &&
           layer.name.find_first_not_of('_', name.size()) == std::string::npos;
}

/// The layers of a generated map that Tileloom may have added under that name, from the top down.
inline std::vector<Layer*> generated_layers(Map& map, const std::string& name) {
    std::vector<Layer*> found;
    if (map.properties.find("generator_version") == nullptr) return found;
    for (const Layer& layer : map.layers()) {
        if (has_generated_name(layer, name))
            found.insert(found.begin(), map.find_layer(layer.id()));
    }
    return found;
}

/// What `add_collision_layer` puts in its layer, without ids.
Result<std::vector<MapObject>> objects_for(const Map& map, const CollisionOptions& options,
                                           bool outlines, const Job& job = {});

}  // namespace tileloom::collision
