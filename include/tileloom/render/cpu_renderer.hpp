#pragma once

#include <tileloom/core/result.hpp>
#include <tileloom/map/image.hpp>
#include <tileloom/map/map.hpp>

namespace tileloom {

/// Draws the tile layers within `view`, which is in map pixels, on a transparent ground.
/// Fails if a tileset in view has no pixels loaded.
Result<Image> render_on_cpu(const Map& map, Rect view);

}  // namespace tileloom
