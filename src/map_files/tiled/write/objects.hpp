#pragma once

#include <array>

#include "tiled/vocabulary.hpp"
#include "tiled/write/writing.hpp"

namespace tileloom::formats::tiled {

/// How the tiles and objects of one map are numbered in the document.
struct Numbering {
    std::array<std::uint32_t, Tile::max_tilesets> first_gids{};
    std::uint32_t layer_ids_from = 0;
    std::uint32_t object_ids_from = 0;

    std::uint32_t gid_of(Tile tile) const {
        const std::uint32_t gid =
            (first_gids[tile.tileset()] + tile.id()) | gid_flags_of(tile.orientation());
        return tile.empty() ? 0 : gid;
    }
};

/// `map` is null for a tile's collision shape.
json::Object write_object(const MapObject& object, const Map* map, const Numbering& numbering,
                          Writing& writing);

}  // namespace tileloom::formats::tiled
