#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <tileloom/core/job.hpp>
#include <tileloom/map/map.hpp>
#include <tileloom/recipe/tile_model.hpp>

namespace tileloom {

/// A generated map in its most compact form, two bytes a cell however many layers it has.
/// It needs no art, and is read together with the model that made it.
struct Tiling {
    std::uint64_t seed = 0;
    bool wrap = false;
    wfc::TileGrid tiles;
    std::uint32_t unsolved_blocks = 0;     ///< See `wfc::Solution`.
    std::optional<wfc::RoomReport> rooms;  ///< If rooms were looked for.
    /// Row by row, the cells of filled rooms. Empty unless a layer shows them differently.
    std::vector<bool> filled;
    Point origin;  ///< Of a window on the endless map: where its top left cell lies.
    /// Empty unless it is such a window. Windows with one seed and one hash fit together.
    std::string rules_hash;
};

/// The name that outputs give a kept room, such as "room-12-7".
std::string name_of(const wfc::Room& room);

/// Writes one row of one layer to `sprites`, which must be as long as the tiling is wide.
void read_sprites(const TileModel& model, const Tiling& tiling, std::size_t layer, std::int32_t y,
                  std::span<SpriteIndex> sprites);

/// Builds the map that draws the tiling with `tileset`. Sprites past its end are left empty.
///
/// The map's properties `seed` and `generator_version` tell how to make it again. Kept rooms
/// become objects of class "room" on a hidden layer "rooms". A window becomes a finite map, with
/// the further properties `region_x`, `region_y` and `rules_hash`.
Result<Map> to_map(const TileModel& model, const Tiling& tiling,
                   std::shared_ptr<const Tileset> tileset, const Job& job = {});

}  // namespace tileloom
