#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <tileloom/map/properties.hpp>

namespace tileloom {

/// A rectangle in map pixels, by its top left corner.
struct MapObject {
    std::uint32_t id = 0;  ///< From 1, and unique in its map.
    std::string name;
    std::string class_name;
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
    Properties properties;
};

struct ObjectLayer {
    std::vector<MapObject> objects;
};

}  // namespace tileloom
