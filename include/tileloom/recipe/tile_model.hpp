#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/map/tile.hpp>
#include <tileloom/wfc/solve.hpp>

namespace tileloom {

/// An index into `TileModel::sprites`: the number that plain grids hold.
using SpriteIndex = std::int32_t;
inline constexpr SpriteIndex no_sprite = -1;

/// One cell of a sheet, in one orientation.
struct Sprite {
    std::string name;
    std::uint32_t sheet_id = 0;
    Orientation orientation;
    std::uint32_t tileset = 0;  ///< Where there are several.
};

struct StartCell {
    enum class Place : std::uint8_t {
        random,
        middle,  ///< Half of each side, rounded down.
        top_left,
        top_right,
        bottom_left,
        bottom_right,
        defined,
    };

    Place place = Place::random;
    Point cell;                          ///< For `defined`.
    std::optional<wfc::TileIndex> tile;  ///< Pinned there. Without it, a weighted pick.
    SourceLocation where;                ///< For messages.
};

/// Adjacency rules, and how their tiles show on a map. Rule files of every format load as this.
struct TileModel {
    struct Layer {
        std::string name;
        std::vector<SpriteIndex> sprite_of_tile;  ///< One for each tile of the rules.
        /// Used in its place for the cells of filled rooms, unless empty.
        std::vector<SpriteIndex> in_filled_rooms;
    };

    wfc::RuleSet rules;
    std::vector<Sprite> sprites;
    std::vector<Layer> layers;  ///< From the bottom up.
    bool wrap = false;
    StartCell start;
    std::optional<wfc::RoomHandling> rooms;  ///< Without it, rooms are not looked for.
    std::vector<wfc::TileIndex> floor;
    std::optional<wfc::TileIndex> room_fill;
    std::vector<std::string> types;  ///< Of each tile, if the file gives tiles types.
};

}  // namespace tileloom
