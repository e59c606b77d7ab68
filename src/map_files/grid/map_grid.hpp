#pragma once

#include <tileloom/map_files/saving.hpp>

namespace tileloom::formats {

/// A loaded map as the plain grid or as CSV, which docs/outputs.md describes.
Status write_map_grid(MapFormat format, std::span<const Map> maps, Saving& saving);

}  // namespace tileloom::formats
