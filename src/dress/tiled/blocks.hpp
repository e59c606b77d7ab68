#pragma once

#include <tileloom/core/job.hpp>

#include "tiled/canvas.hpp"

namespace tileloom::dressing::automap {

/// Cuts `area` into blocks that fit the cache, row by row. Unless a rule matches emptiness, it
/// leaves out those that are far from every tile of the scene and of `also`.
Result<std::vector<Rect>> blocks_of(const Scene& scene, Rect area,
                                    const std::vector<const TileLayer*>& also);

/// Fills a piece for each block. `canvas` serves the first thread.
Status draw_blocks(const Scene& scene, std::span<const Rect> blocks, const Job& job, Canvas& canvas,
                   std::span<Piece> pieces);

}  // namespace tileloom::dressing::automap
