#pragma once

#include <tileloom/core/cells_in.hpp>
#include <tileloom/map/map.hpp>

#include "support/files.hpp"

// ruled.ldtk has the IntGrid "Walls", the auto-layer "Floor", and the Tiles layer "Props" that
// hides the floor. Its two saved tiles are not those that its rules give. Its sheet is the cave
// example's.
namespace tileloom::testing {

inline std::string ruled_project() {
    return contents_of(TILELOOM_SOURCE_DIR "/tests/support/ruled.ldtk");
}

/// The ids of each cell's tiles on the walls and the floor, and then a comma.
inline std::string art_shown(const Map& map) {
    std::string art;
    for (const Point cell : CellsIn(map.size())) {
        for (const Layer& layer : map.layers()) {
            const Tile tile = layer.tiles() ? layer.tiles()->tile_at(cell) : Tile();
            if (!tile.empty() && layer.name != "Props") art += std::to_string(tile.id());
        }
        art += ',';
    }
    return art;
}

/// The same, as the rules should draw it where there are no props.
inline std::string art_due(const Map& map) {
    const Grid<std::int32_t>& walls = map.find_layer("Walls values")->values()->values;
    std::string art;
    for (const Point cell : CellsIn(map.size())) {
        const bool is_top = cell.y > 0 && walls[cell - Point{0, 1}] == 0;
        const char* wall = is_top ? "1," : "2,";
        art += walls[cell] == 0 ? "3," : wall;
    }
    return art;
}

}  // namespace tileloom::testing
