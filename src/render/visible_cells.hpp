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

/// In painter order, every tile that reaches into `view` and a few that come near it.
/// `view` is in display pixels before the layer's offset.
std::vector<VisibleCell> visible_cells(const TileLayer& layer, RenderOrder order, Box view);

}  // namespace tileloom::render
