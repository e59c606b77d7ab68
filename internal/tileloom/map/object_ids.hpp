#pragma once

#include <algorithm>

#include <tileloom/map/map.hpp>

namespace tileloom {

/// 0 if it has no objects.
inline std::uint32_t highest_object_id(const Map& map) {
    std::uint32_t highest = 0;
    for (const Layer& layer : map.layers()) {
        if (!layer.objects()) continue;
        for (const MapObject& object : layer.objects()->objects)
            highest = std::max(highest, object.id);
    }
    return highest;
}

}  // namespace tileloom
