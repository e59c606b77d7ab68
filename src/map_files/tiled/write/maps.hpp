#pragma once

#include "tiled/write/writing.hpp"

namespace tileloom::formats::tiled {

/// One map as it is, or several as one group each.
Status write_map(std::span<const Map> maps, Writing& writing);

}  // namespace tileloom::formats::tiled
