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
    /// For tiles that their tilesets do not name: a saved tile follows its name here when tiles
    /// are renumbered.
    std::map<std::string, Tile> tile_names;

    friend bool operator==(const WorldOrigin&, const WorldOrigin&) = default;
};

}  // namespace tileloom
