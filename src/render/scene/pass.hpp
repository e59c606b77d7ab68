#pragma once

#include <tileloom/render/scene.hpp>

namespace tileloom::render {

/// What a node inherits while a frame is made.
struct Pass {
    MeshList& list;
    const Camera& camera;
    const SceneOptions& options;
    double milliseconds = 0;

    Vec2 position;  ///< Of the node, in the scene's pixels.
    double opacity = 1;
    PixelSnap snap = PixelSnap::geometry;
};

/// Adds the calls of one layer, or of one node's actors. Positions are in that layer's or node's
/// own pixels.
class CallWriter {
public:
    /// `to_scene` only moves and zooms.
    CallWriter(const Pass& pass, const Affine& to_scene, const Paint& paint);

    const Pass& pass() const { return pass_; }
    /// What the camera sees.
    Box view() const { return view_; }
    /// To the target's pixels.
    const Affine& to_target() const { return to_target_; }

    /// For a mesh whose (0, 0) lies at the whole pixel `anchor`. The rest is for the caller to set.
    MeshCall call_for(std::shared_ptr<const Mesh> mesh, Vec2 anchor) const;
    /// If the instances follow those of the list's last call, that call is lengthened instead.
    void add(const MeshCall& call, const ImageSource* image, std::uint32_t first,
             std::uint32_t count) const;

private:
    const Pass& pass_;
    Affine to_target_;
    Box view_;
    Vec2 middle_;  ///< A whole pixel near the view's centre.
    MeshCall usual_;
};

/// In a mesh whose (0, 0) lies at `anchor`.
Instance instance_of(const Quad& quad, Vec2 anchor);

}  // namespace tileloom::render
