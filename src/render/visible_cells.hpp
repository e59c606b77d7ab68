#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <tileloom/map/map.hpp>

namespace tileloom::render {

struct VisibleCell {
    std::pair<std::int64_t, std::int64_t> rank;  ///< Lower ones are drawn first.
    Point cell;
    Tile tile;
};

/// A cell's row in the painter's order, and its place in that row.
std::pair<std::int64_t, std::int64_t> rank_of(Point cell, const Projection& grid,
                                              RenderOrder order);

/// By row and then column, every chunk whose tiles may reach into `view`.
std::vector<const Chunk*> visible_chunks(const TileLayer& layer, Box view);

/// In painter order, every tile that reaches into `view` and a few that come near it.
/// `view` is in display pixels before the layer's offset.
std::vector<VisibleCell> visible_cells(const TileLayer& layer, RenderOrder order, Box view);

}  // namespace tileloom::render
