#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tileloom/map/map.hpp>

// One picture as plain quads, for the CPU renderer or any engine. It points into the maps, and is
// valid until they change.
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

    Box bounds() const { return transform.apply(Box::at({}, to_vec2(source.size()))); }
};

/// Opaque, and the same for as long as the image lives.
enum class TextureId : std::uintptr_t {};

/// Images that share their pixels share an id. One that is not loaded has an id too.
inline TextureId texture_id(const ImageSource& image) {
    const void* identity = image.pixels ? static_cast<const void*>(image.pixels.get()) : &image;
    return static_cast<TextureId>(reinterpret_cast<std::uintptr_t>(identity));
}

/// What quads are drawn with.
struct Paint {
    const Layer* layer = nullptr;  ///< Null for actors that are in no layer.
    const ImageSource* image = nullptr;
    Color tint = white;
    double opacity = 1;
    BlendMode blend = BlendMode::normal;

    TextureId texture() const { return texture_id(*image); }
    /// The opacity as Tiled rounds it: one half becomes 127.
    std::uint8_t alpha() const;
    /// Fails, and names the image, if it has no pixels.
    Status check_loaded() const;

    friend bool operator==(const Paint&, const Paint&) = default;
};

/// Quads that follow each other, and that one call can draw.
struct DrawBatch : Paint {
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
