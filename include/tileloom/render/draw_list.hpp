#pragma once

#include <vector>

#include <tileloom/map/map.hpp>

namespace tileloom {

/// One tile to draw.
struct Quad {
    const Tileset* tileset = nullptr;  ///< Owned by the map.
    Rect source;                       ///< In the tileset's image.
    Orientation orientation;
    Point position;  ///< The top left corner after turning, in map pixels.
};

/// The visible tiles that touch `view`, which is in map pixels, in the order to draw them.
/// A tile larger than its cell stands on the cell's bottom left corner.
std::vector<Quad> build_draw_list(const Map& map, Rect view);

}  // namespace tileloom
