#pragma once

#include <span>

#include <tileloom/collision/options.hpp>
#include <tileloom/formats/files.hpp>
#include <tileloom/map/map.hpp>

namespace tileloom::cli {

struct CollisionCounts {
    std::size_t rects = 0;
    std::size_t shapes = 0;
    std::size_t outlines = 0;
};

/// What `collide` writes; docs/collision.md describes it. One map is in its own pixels, and
/// several are in their world's.
Result<CollisionCounts> write_collision(std::span<const Map> maps, const CollisionOptions& options,
                                        bool with_outlines, const ByteSink& sink);

}  // namespace tileloom::cli
