#pragma once

#include <cstdint>

#include <tileloom/core/geometry.hpp>

namespace tileloom::learn {

/// How a picture is cut into tiles, in pixels.
struct SheetGrid {
    Size tile_size;
    std::int32_t margin = 0;   ///< Before the first row and column.
    std::int32_t spacing = 0;  ///< Between tiles.
};

}  // namespace tileloom::learn
