#pragma once

#include <functional>
#include <map>
#include <stop_token>
#include <string>
#include <vector>

#include <tileloom/autotile/autotile.hpp>
#include <tileloom/map/map.hpp>

namespace tileloom {

/// What a world has in one rectangle of cells.
struct ChunkContent {
    /// By layer name, row by row over the rectangle. A layer with no tiles may be left out.
    std::map<std::string, std::vector<Tile>> layers;
    /// Each belongs to one cell of the world, so rectangles that do not overlap share none. Its
    /// `source_id` is unique in the world, and the same every time.
    std::vector<MapObject> entities;
};

/// Gives the content of `area`, which is in cells: usually a chunk, trimmed to the layer's bounds.
///
/// It must answer the same whatever it was asked before. Workers call it from several threads at
/// once. After a request to stop, its answer is no longer wanted.
using ChunkSource = std::function<Result<ChunkContent>(Rect area, const std::stop_token& stop)>;

/// A source for one layer, which asks `tile_at` about each cell.
ChunkSource sampled_source(std::string layer, std::function<Tile(Point cell)> tile_at);

/// Chooses a cell's tile from the value that was sampled there.
using TileChooser = std::function<Tile(double value, Point cell)>;

/// A source for several layers, by name, which share one sample a cell: a height, say.
ChunkSource sampled_source(std::function<double(Point cell)> sample,
                           std::map<std::string, TileChooser> layers);

/// As `source`, with the tile layer `layer` autotiled. It also asks for the ring of cells around
/// each area, so borders join whichever side is loaded first. It keeps no reference to `layer`.
ChunkSource autotiled_source(ChunkSource source, const Layer& layer, WangSet set,
                             AutotileOptions options = {});

}  // namespace tileloom
