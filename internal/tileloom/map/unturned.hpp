#pragma once

#include <tileloom/map/tile.hpp>

namespace tileloom {

inline Tile unturned(Tile tile) {
    return tile.empty() ? tile : *Tile::pack(tile.id(), tile.tileset());
}

}  // namespace tileloom
