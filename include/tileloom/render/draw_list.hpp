#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tileloom/map/map.hpp>

// The geometry that every back end draws. It points into the maps, and is valid until they change.
namespace tileloom {

struct DrawOptions {
    double milliseconds = 0;  ///< On the clock that all animations share.
    /// The point that the player looks at, in the view's pixels. Without it there is no parallax.
    std::optional<Vec2> camera;
    /// Hides every layer of these names, and the members of a group among them.
    std::vector<std::string> hidden_layers;
};

/// One tile, or one layer's image.
struct Quad {
    Rect source;  ///< In its batch's image.
    /// From the pixels of `source`, counted from its top left corner, to the view's pixels.
    Affine transform;
};

/// Quads that follow each other, and that one call can draw.
struct DrawBatch {
    const Layer* layer = nullptr;
    const ImageSource* image = nullptr;  ///< Its address can serve as the texture's id.
    Color tint = white;
    double opacity = 1;
    BlendMode blend = BlendMode::normal;
    /// Set for an image layer. Its one quad is upright, and repeats to cover exactly this box.
    std::optional<Box> fill;
    std::size_t first_quad = 0;
    std::size_t quad_count = 0;
};

struct DrawList {
    Box view;
    std::vector<Quad> quads;
    std::vector<DrawBatch> batches;  ///< From back to front, as are their quads.

    std::span<const Quad> quads_of(const DrawBatch& batch) const {
        return std::span(quads).subspan(batch.first_quad, batch.quad_count);
    }
};

/// The visible tiles, tile objects and layer images that reach into `view`, which is in the map's
/// display pixels. Chunks outside the view cost nothing.
DrawList build_draw_list(const Map& map, Box view, const DrawOptions& options = {});

/// The same for a world, in its pixels: each map lies at its `place`, and lower depths come first.
DrawList build_draw_list(std::span<const Map> world, Box view, const DrawOptions& options = {});

}  // namespace tileloom
