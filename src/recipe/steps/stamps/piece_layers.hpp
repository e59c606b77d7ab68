#pragma once

#include <vector>

#include <tileloom/map/map.hpp>

#include "steps/stamps/pieces.hpp"

// Which of the recipe's layers shows each tile of a piece as the piece's editor does.
namespace tileloom::recipe {

/// In display pixels, from the middle of `cell` to the middle of the tile's picture.
Vec2 picture_centre(const Projection& grid, Point cell, const Tileset& tileset, Tile tile);

/// Adds the piece's tiles and values to `stamp`, which holds the rest of the piece in that pose.
/// For each of the piece's layers, returns the topmost recipe layer that received its contents.
std::vector<std::optional<rules::Labels>> add_piece_layers(const Step& step, const Piece& piece,
                                                           Orientation pose, bool upright,
                                                           rules::Stamp& stamp);

}  // namespace tileloom::recipe
