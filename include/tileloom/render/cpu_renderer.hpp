#pragma once

#include <cstdint>

#include <tileloom/core/result.hpp>
#include <tileloom/map/image.hpp>
#include <tileloom/render/draw_list.hpp>

// The reference for every back end; docs/rendering.md gives its rules. Threads may share a map.
namespace tileloom {

inline constexpr std::int64_t max_pixels_drawn = std::int64_t{32'768} * 32'768;

/// Draws the list's view, rounded outwards to whole pixels, on a transparent ground.
/// Fails if an image in the list is not loaded, or past `max_pixels_drawn`.
Result<Image> render_on_cpu(const DrawList& list);

/// Builds the draw list and draws it.
Result<Image> render_on_cpu(const Map& map, Rect view, const DrawOptions& options = {});

}  // namespace tileloom
