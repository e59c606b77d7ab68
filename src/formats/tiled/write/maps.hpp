#pragma once

#include "tiled/write/writing.hpp"

namespace tileloom::formats::tiled {

/// Their indices, from the bottom up.
std::vector<std::size_t> by_depth(std::span<const Map> maps);

/// One map as it is, or several as one group each.
Status write_map(std::span<const Map> maps, Writing& writing);

}  // namespace tileloom::formats::tiled
