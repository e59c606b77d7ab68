#pragma once

#include <map>
#include <vector>

#include <tileloom/render/mesh_list.hpp>

#include "cell_rounding.hpp"

namespace tileloom::render {

/// Numbers the animated tiles of one layer from 1, as its chunks meet them.
class Animations {
public:
    struct Entry {
        Tile tile;
        bool changes_image = false;
    };

    /// 0 for a tile that is not animated.
    std::uint32_t number_of(const TilesetList& tilesets, Tile tile);
    const std::vector<Entry>& entries() const { return entries_; }

private:
    std::vector<Entry> entries_;
    std::map<std::uint32_t, std::uint32_t> numbers_;
};

struct ChunkMesh {
    /// Instances that follow each other, and share an image.
    struct Run {
        const ImageSource* image = nullptr;
        std::uint32_t image_from = 0;  ///< If not 0, the animation whose frame has the image.
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::pair<std::int64_t, std::int64_t> rank;  ///< Of its first cell.
        double depth = 0;                            ///< The y of that cell's centre.
        Box bounds;
    };

    ChunkMesh(const TileLayer& layer, const Chunk& chunk, RenderOrder order,
              const CellRounding& rounding, double milliseconds, Animations& animations);

    /// Whether the frames in `placed_frames` are still those to show.
    bool is_right_at(double milliseconds, const TilesetList& tilesets) const;

    std::uint64_t revision = 0;
    Vec2 anchor;
    Box bounds;
    std::shared_ptr<const Mesh> mesh;
    std::vector<Run> rows;     ///< Each lies in one row of the painter's order.
    std::vector<Run> batches;  ///< The same instances, in as few runs as can be.
    /// The tiles whose quads move from frame to frame, each with the frame that was placed.
    std::map<std::uint32_t, std::pair<Tile, std::uint32_t>> placed_frames;
    /// Its tiles may overlap those of the chunks beside it, so they must take turns row by row.
    bool overhangs_sideways = false;
};

}  // namespace tileloom::render
