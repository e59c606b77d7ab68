#pragma once

#include <span>

#include <tileloom/collision/options.hpp>
#include <tileloom/formats/files.hpp>
#include <tileloom/map/map.hpp>

namespace tileloom::cli {

struct CollisionSource {
    const Map* map;
    CollisionOptions options;
    Vec2 origin;  ///< Where it lies among the others.
};

/// What `collide` writes; docs/collision.md describes it. Returns a summary for the user.
Result<std::string> write_collision(std::span<const CollisionSource> sources, bool with_outlines,
                                    const ByteSink& sink);

}  // namespace tileloom::cli
