#pragma once

#include <optional>

#include "tiled/read/reading.hpp"

namespace tileloom::formats::tiled {

/// Each gives nothing after a fault.
std::optional<Map> read_map(Fields& root, Reading& reading);
/// A map that holds only that tileset, or only that template's object and tileset.
std::optional<Map> read_part_as_map(Fields& root, Reading& reading);

}  // namespace tileloom::formats::tiled
