#pragma once

#include <cstdint>
#include <vector>

#include <tileloom/recipe/tile_model.hpp>

namespace tileloom {

/// By tile: 1 if it can be walked on, and otherwise 0.
inline std::vector<std::uint8_t> floor_table(const TileModel& model) {
    std::vector<std::uint8_t> is_floor(model.rules.tile_count());
    for (const wfc::TileIndex tile : model.floor) is_floor[tile] = 1;
    return is_floor;
}

}  // namespace tileloom
