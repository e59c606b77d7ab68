#pragma once

#include <span>

#include "chunk_grid.hpp"

// The edges of cells and of shapes, each by themselves.
namespace tileloom::collision {

/// The boundary of the runs of one chunk, from that chunk's corner. It needs no `unite`.
Edges silhouette_of(std::span<const Run> runs, const LayerGrid& layer, Point chunk,
                    const ChunkGrid& grid);

/// From the corner of its cell. Fails if it is too large or too intricate.
Result<Edges> silhouette_of(const Part& part, const Layer& layer, const ChunkGrid& grid);

}  // namespace tileloom::collision
