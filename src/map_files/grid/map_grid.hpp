#pragma once

#include "format.hpp"

namespace tileloom::formats {

/// A loaded map as the plain grid or as CSV, which docs/outputs.md describes.
Status write_map_grid(const Format& format, std::span<const Map> maps, const Notes& file_notes,
                      Saving& saving);

}  // namespace tileloom::formats
