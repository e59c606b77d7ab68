#pragma once

#include <tileloom/map/map.hpp>

// What maps hold: their grids, tilesets and layers, and how many tiles and objects.
namespace tileloom {

std::string summary_as_json(std::span<const Map> maps);
std::string summary_as_text(std::span<const Map> maps);

}  // namespace tileloom
