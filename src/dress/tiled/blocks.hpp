#pragma once

#include <tileloom/core/job.hpp>

#include "tiled/canvas.hpp"

namespace tileloom::dressing::automap {

/// Cuts `area` into blocks that fit the cache. Unless a rule matches emptiness, it leaves out those
/// that are far from every tile of the scene and of `also`.
Result<std::vector<Rect>> blocks_of(const Scene& scene, Rect area,
                                    const std::vector<const TileLayer*>& also);

/// A piece for each block. `canvas` serves the first thread.
Status draw_blocks(const Scene& scene, const std::vector<Rect>& blocks, const Job& job,
                   Canvas& canvas, std::vector<Piece>& pieces);

}  // namespace tileloom::dressing::automap
