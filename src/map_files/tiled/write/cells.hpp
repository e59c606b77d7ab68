#pragma once

#include "tiled/write/objects.hpp"

namespace tileloom::formats::tiled {

/// The grid of the document, which every tile layer must share.
struct Canvas {
    Size size;
    Projection projection;
    bool infinite = false;
    /// Whether a layer that starts at another cell than the first gets an offset, as Tiled's
    /// format wants. It renumbers the cells, so it is only for maps converted from other formats.
    bool offsets_origins = false;
    Size chunk_size{16, 16};
    int compression_level = -1;
};

/// Gives a tile layer's entry its size and its data, which is produced while it is printed.
void write_cells(const Layer& layer, const Canvas& canvas, const Numbering& numbering,
                 Entry& entry);

}  // namespace tileloom::formats::tiled
