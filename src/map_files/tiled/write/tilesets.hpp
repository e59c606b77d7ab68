#pragma once

#include "tiled/write/objects.hpp"

namespace tileloom::formats::tiled {

/// Embedded in a map, or without a `first_gid`, as the root of its own file.
json::Object write_tileset(const Tileset& tileset, std::optional<std::uint32_t> first_gid,
                           Writing& writing);

/// The entries for the tilesets of all the maps, each once. Fills in each map's first gids.
json::Array write_tileset_list(std::span<const Map> maps, std::span<Numbering> numberings,
                               Writing& writing);

}  // namespace tileloom::formats::tiled
