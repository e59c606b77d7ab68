#pragma once

#include "tiled/read/gids.hpp"
#include "tiled/read/reading.hpp"

namespace tileloom::formats::tiled {

/// Fills a tile layer from its "data", which covers `area`, or its "chunks".
/// Returns how they were written.
TileEncoding read_cells(Fields& fields, Rect area, GidTable& gids, Layer& layer, Reading& reading);

}  // namespace tileloom::formats::tiled
