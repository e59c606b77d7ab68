#pragma once

#include <optional>
#include <string>
#include <vector>

#include "context.hpp"

namespace tileloom::collision {

/// One collision shape of a tile in one orientation.
struct Part {
    Shape shape;  ///< In logical pixels from the corner of the tile's cell.
    Surface surface = no_surface;
    /// The way to the cell that it covers exactly, if there is one. Nearly always (0, 0).
    std::optional<Point> fills;
    const MapObject* source = nullptr;
    Tile tile;
};

std::vector<Part> parts_of(const TileLayer& layer, Tile tile, Context& context);

/// "tileset "cave": a collision shape of tile 7 ", then `cause`.
Error part_fault(const TileLayer& layer, const Part& part, const std::string& cause);

}  // namespace tileloom::collision
