#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <tileloom/render/draw_list.hpp>

// One frame for a GPU. Meshes and images never change: an edit makes a new one. So a back end
// uploads each once, and frees its copy when a `weak_ptr` to it has expired.
namespace tileloom {

/// One picture on a parallelogram, in 44 bytes with no padding.
///
/// The point (u, v) of the picture, each from 0 to 1, lies at `corner + u * across + v * down` in
/// the mesh's pixels. Flips and turns are in those vectors, so the winding varies: cull no faces.
struct Instance {
    struct Pair {
        float x = 0;
        float y = 0;

        friend constexpr bool operator==(Pair, Pair) = default;
    };

    Pair corner;
    Pair across;
    Pair down;
    Rect source;  ///< In texels.
    /// If not 0, `MeshList::frames[call.first_frame + animation - 1]` stands in for `source`.
    std::uint32_t animation = 0;

    friend constexpr bool operator==(const Instance&, const Instance&) = default;
};
static_assert(sizeof(Instance) == 44);

/// The geometry of one chunk, or of a layer's objects, image or actors.
using Mesh = std::vector<Instance>;

/// Added to a corner before it is rounded down. It is a little over a half, so that floats and
/// doubles agree about corners that lie on half pixels.
inline constexpr double snap_bias = 0.5 + 1.0 / 2048;

/// One instanced draw. A point `p` of the mesh lands, in pixels from the target's top left, at
///
///     (p + origin) * scale + shift
///
/// Floats are enough, however far out the camera is. Work in that order: the sum is exact and the
/// rest is the same for all of a layer's chunks, so that neighbours meet without a crack.
struct MeshCall : Paint {
    std::shared_ptr<const Mesh> mesh;
    std::uint32_t first = 0;  ///< Of the mesh's instances, which are drawn in order.
    std::uint32_t count = 0;
    std::uint32_t first_frame = 0;

    Vec2 origin;
    double scale = 1;
    Vec2 shift;
    /// Moves each corner `c` of an upright instance to `floor(c + snap_bias)`.
    bool snap = false;
    /// Set for an image layer, in whole pixels of the target. Draw this box instead of the one
    /// instance, whose source repeats over the plane from where the instance lies.
    std::optional<Box> fill;

    std::span<const Instance> instances() const { return std::span(*mesh).subspan(first, count); }
};

/// The work that went into one list.
struct SceneStats {
    std::uint64_t instances = 0;       ///< In all its calls.
    std::uint32_t visible_chunks = 0;  ///< Summed over the layers.
    std::uint32_t chunks_built = 0;    ///< New in view, or changed.
    std::uint32_t pages_painted = 0;   ///< Of overviews.
};

/// It points into maps and actors' images, and is valid until they change or its scene draws again.
struct MeshList {
    Size size;                    ///< Of the target, in pixels.
    std::vector<MeshCall> calls;  ///< From back to front.
    /// The source that each animation shows now. Only this changes as time passes.
    std::vector<Rect> frames;
    SceneStats stats;
};

/// Where one of a call's instances lies on the target, with the frame that it shows.
Quad quad_of(const MeshList& list, const MeshCall& call, const Instance& instance);

/// The quads that reach into the target, in its pixels, for an engine that draws sprites.
DrawList to_draw_list(const MeshList& list);

}  // namespace tileloom
