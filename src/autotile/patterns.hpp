#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include <tileloom/autotile/autotile.hpp>
#include <tileloom/autotile/neighbours.hpp>
#include <tileloom/core/text.hpp>

// A place is a side or a corner of a tile, numbered as in a TerrainPattern.
namespace tileloom::detail {

inline constexpr std::size_t place_count = 8;

/// The way to the neighbour at each place.
inline constexpr std::array<Point, place_count> place_steps{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

constexpr bool is_corner(std::size_t place) {
    return place % 2 == 1;
}

/// The places that a kind of set tells apart.
std::span<const std::size_t> places_of(WangKind kind);

/// The bit for that place in a mask, or 0 if the kind has none.
std::uint8_t bit_of(WangKind kind, std::size_t place);

/// The mask of the places at which `pattern` has `color`.
std::uint8_t mask_where(WangKind kind, const TerrainPattern& pattern, std::uint8_t color);

/// The mask as a terrain set spells it, with colour 1 for the terrain.
TerrainPattern pattern_of(WangKind kind, std::uint8_t mask);

/// Whether any neighbours give that mask.
bool can_occur(WangKind kind, std::uint8_t mask);

/// The pattern of a tile whose picture is turned. The top of a `diamond` faces up and right.
TerrainPattern turned(const TerrainPattern& pattern, Orientation orientation, bool diamond);

/// `tile`, flipped as `old` was, unless it is empty or already turned.
inline Tile with_flips_of(Tile old, Tile tile) {
    if (tile.empty() || tile.orientation() != Orientation{}) return tile;
    return *Tile::pack(tile.id(), tile.tileset(), old.orientation());
}

/// "top, right and bottom", for the places in a mask.
std::string list_places(WangKind kind, std::uint8_t mask);

}  // namespace tileloom::detail
