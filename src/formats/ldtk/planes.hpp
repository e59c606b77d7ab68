#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <tileloom/map/tile.hpp>

// An LDtk layer may stack tiles, shift them and fade them one by one. A tile layer has one tile a
// cell, one offset and one opacity, so such a layer is split into planes.
namespace tileloom::formats::ldtk {

struct Stamp {
    Tile tile;
    Point cell;
    Point offset;  ///< That its plane needs, in pixels.
    double opacity = 1;
    Point corner;  ///< Of the square of pixels that it may cover.
};

struct Plane {
    Point offset;
    double opacity = 1;
    bool outside = false;  ///< Its cells lie beyond the level.
    std::vector<std::pair<Point, Tile>> tiles;
};

inline constexpr std::size_t max_planes = 1 << 14;

/// Puts each stamp in the lowest plane where it is still drawn after the earlier ones that it
/// overlaps, given that a plane is drawn row by row. Nothing if that takes over `max_planes`.
std::optional<std::vector<Plane>> split_into_planes(std::span<const Stamp> stamps,
                                                    std::int32_t side, Rect level);

}  // namespace tileloom::formats::ldtk
