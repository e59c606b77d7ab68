#pragma once

#include <tileloom/collision/geometry.hpp>
#include <tileloom/core/job.hpp>
#include <tileloom/formats/map_file.hpp>

namespace tileloom {

struct CollisionJsonOptions {
    CollisionOptions collision;
    bool outlines = false;  ///< Besides the rectangles and shapes.
};

struct CollisionReport {
    std::size_t rects = 0;
    std::size_t shapes = 0;
    std::size_t outlines = 0;
    std::vector<Diagnostic> warnings;
};

/// Writes the JSON that docs/collision.md describes, in the map's pixels.
Result<CollisionReport> write_collision(const Map& map, const CollisionJsonOptions& options,
                                        const ByteSink& sink, const Job& job = {});
/// Several levels are in their world's pixels. They are moved as in `save_as`.
Result<CollisionReport> write_collision(MapFile& file, const CollisionJsonOptions& options,
                                        const ByteSink& sink, const Job& job = {});

}  // namespace tileloom
