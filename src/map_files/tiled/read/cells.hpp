#pragma once

#include "tiled/read/gids.hpp"
#include "tiled/read/reading.hpp"

namespace tileloom::formats::tiled {

/// Fills a tile layer from its "data", which covers `area`, or its "chunks".
void read_cells(Fields& fields, Rect area, GidTable& gids, Layer& layer, LayerNotes& notes,
                Reading& reading);

}  // namespace tileloom::formats::tiled
