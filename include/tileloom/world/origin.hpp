#pragma once

#include <cstdint>
#include <map>
#include <string>

#include <tileloom/map/tile.hpp>

namespace tileloom {

/// What generates a world.
struct WorldOrigin {
    std::uint64_t seed = 0;
    std::string rules_hash;  ///< Any text that changes when the rules do.
    int generator_version = 1;
    /// A saved tile follows its name when tiles are renumbered. One without a name keeps its id
    /// in the tileset of the same name.
    std::map<std::string, Tile> tile_names;

    friend bool operator==(const WorldOrigin&, const WorldOrigin&) = default;
};

}  // namespace tileloom
