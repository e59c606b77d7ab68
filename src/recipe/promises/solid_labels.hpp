#pragma once

#include <cstdint>
#include <vector>

#include "language/palette.hpp"

namespace tileloom::recipe {

/// For each label, 1 if its tile's collision shapes cover the middle of the cell. Empty if no
/// tile's shapes do.
std::vector<std::uint8_t> find_solid_labels(const Palette& palette, Size cell_size);

}  // namespace tileloom::recipe
