#pragma once

#include <cstdint>
#include <vector>

#include "language/palette.hpp"

namespace tileloom::recipe {

/// For each label, 1 if its tile's collision shapes stand in the way in the middle of its cell.
/// Empty if none does.
std::vector<std::uint8_t> find_solid_labels(const Palette& palette, Size cell_size);

}  // namespace tileloom::recipe
