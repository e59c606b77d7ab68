#pragma once

#include <filesystem>
#include <vector>

#include <tileloom/map/map.hpp>

namespace tileloom::formats::tiled {

/// Where Tiled looks for a map's Automapping rules, in order: the `rules.txt` beside the map, and
/// the file that its project names, if any. Empty for a map that did not come from Tiled.
std::vector<std::filesystem::path> rule_paths_of(const Map& map);

}  // namespace tileloom::formats::tiled
