#pragma once

#include <tileloom/map/map.hpp>

// Where a tile's picture lands. Drawing and collision both ask here, so they cannot disagree.
// Each transform takes the pixels of the picture, from its top left corner, to display pixels
// before the layer's offset. `tileset` is the tile's own, and must contain it.
namespace tileloom {

/// It stands on the bottom left corner of the cell's box, after turning. On a hexagonal grid,
/// `transpose` turns it by 60 degrees about its centre and `hex_turn` by 120, after the flips.
Affine place_tile(const Projection& projection, Point cell, const Tileset& tileset, Tile tile);

/// The same for a frame of the tile's animation, which is scaled to the tile's own size.
Affine place_frame(const Projection& projection, Point cell, const Tileset& tileset, Tile tile,
                   std::uint32_t frame);

/// The picture of `tile` fills the shape of a tile object. `tile` may be a frame of its animation.
Affine place_tile(const Projection& projection, const Shape& shape, const Tileset& tileset,
                  Tile tile);

/// An object's shape in the map's display pixels, with the offsets of its layer and groups.
Shape display_shape(const Map& map, const Layer& layer, const MapObject& object);

}  // namespace tileloom
