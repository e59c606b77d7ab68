#pragma once

#include "maps/saving.hpp"

namespace tileloom::formats {

inline constexpr int plain_grid_version = 1;

/// A loaded map as the plain grid or as CSV, which docs/outputs.md describes.
Status write_map_grid(MapFormat format, std::span<const Map> maps, Saving& saving);

}  // namespace tileloom::formats
