#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/map/properties.hpp>

namespace tileloom {

/// Which terrain lies at each side and corner of a tile, clockwise: top, top right, right and so
/// on to top left. 0 is none, and 1 is the set's first colour.
using TerrainPattern = std::array<std::uint8_t, 8>;

struct TerrainColor {
    std::string name;
    std::string class_name;
    Color color;
    std::optional<std::uint32_t> icon;  ///< The tile that stands for it in an editor.
    double probability = 1;
    Properties properties;
    Notes notes;
};

struct TerrainTile {
    std::uint32_t id = 0;
    TerrainPattern pattern{};
    Notes notes;
};

/// Says which terrains the tiles of a tileset show, and so how they join. Also called a Wang set.
struct TerrainSet {
    enum class Kind : std::uint8_t { corner, edge, mixed };

    std::string name;
    std::string class_name;
    Kind kind = Kind::mixed;
    std::optional<std::uint32_t> icon;
    std::vector<TerrainColor> colors;  ///< At most 255.
    std::vector<TerrainTile> tiles;
    Properties properties;
    Notes notes;
};

}  // namespace tileloom
