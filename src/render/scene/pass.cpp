#include "scene/pass.hpp"

#include "boxes.hpp"

namespace tileloom::render {

CallWriter::CallWriter(const Pass& pass, const Affine& to_scene, const Paint& paint)
    : pass_(pass), usual_{paint} {
    const double scale = to_scene.x_axis.x * pass.camera.zoom;
    Vec2 origin = pass.camera.to_target(to_scene.origin);
    if (pass.snap != PixelSnap::none) origin = {nearest_whole(origin.x), nearest_whole(origin.y)};
    to_target_ = {{scale, 0}, {0, scale}, origin};
    view_ = Box::at(-origin, to_vec2(pass.camera.viewport));
    view_ = Box::at(view_.origin() / Vec2{scale, scale}, view_.size() / Vec2{scale, scale});
    middle_ = rounded_down(view_.origin() + view_.size() * 0.5);
    usual_.opacity *= pass.opacity;
    usual_.scale = scale;
    usual_.shift = to_target_.apply(middle_);
    usual_.snap = pass.snap == PixelSnap::geometry;
}

MeshCall CallWriter::call_for(std::shared_ptr<const Mesh> mesh, Vec2 anchor) const {
    MeshCall call = usual_;
    call.mesh = std::move(mesh);
    call.origin = anchor - middle_;
    return call;
}

void CallWriter::add(const MeshCall& call, const ImageSource* image, std::uint32_t first,
                     std::uint32_t count) const {
    std::vector<MeshCall>& calls = pass_.list.calls;
    pass_.list.stats.instances += count;
    if (!calls.empty()) {
        MeshCall& last = calls.back();
        if (last.mesh == call.mesh && last.first + last.count == first && last.image == image &&
            last.tint == call.tint && last.opacity == call.opacity) {
            last.count += count;
            return;
        }
    }
    MeshCall& added = calls.emplace_back(call);
    added.image = image;
    added.first = first;
    added.count = count;
}

Instance instance_of(const Quad& quad, Vec2 anchor) {
    const auto pair = [](Vec2 v) {
        // Far past any target, and still within a float.
        const auto held = [](double value) {
            return static_cast<float>(std::clamp(value, -1e15, 1e15));
        };
        return Instance::Pair{held(v.x), held(v.y)};
    };
    return {pair(quad.transform.origin - anchor), pair(quad.transform.x_axis * quad.source.width),
            pair(quad.transform.y_axis * quad.source.height), quad.source};
}

}  // namespace tileloom::render
