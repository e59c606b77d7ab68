#pragma once

#include "tiled/write/writing.hpp"

namespace tileloom::formats::tiled {

/// Each map goes beside the world as WORLD.NAME.tmx, unless it can be linked.
Status write_world(std::span<const Map> maps, const Notes& file_notes, Writing& writing);

}  // namespace tileloom::formats::tiled
