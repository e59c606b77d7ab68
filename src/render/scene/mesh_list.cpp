#include <tileloom/render/mesh_list.hpp>

#include "boxes.hpp"

namespace tileloom {

Quad quad_of(const MeshList& list, const MeshCall& call, const Instance& instance) {
    const auto widened = [](Instance::Pair pair) { return Vec2{pair.x, pair.y}; };
    const Vec2 across = widened(instance.across);
    const Vec2 down = widened(instance.down);
    const bool snaps = call.snap && across.x * across.y == 0 && down.x * down.y == 0;
    const auto place = [&](Vec2 from_corner) {
        const Vec2 point =
            (widened(instance.corner) + from_corner + call.origin) * call.scale + call.shift;
        return snaps ? render::rounded_down(point + Vec2{snap_bias, snap_bias}) : point;
    };
    const Rect source = instance.animation == 0
                            ? instance.source
                            : list.frames[call.first_frame + instance.animation - 1];
    const Vec2 corner = place({});
    const Vec2 size = to_vec2(source.size());
    return {source,
            {(place(across) - corner) / Vec2{size.x, size.x},
             (place(down) - corner) / Vec2{size.y, size.y}, corner}};
}

DrawList to_draw_list(const MeshList& list) {
    DrawList flat{Box::at({}, to_vec2(list.size))};
    for (const MeshCall& call : list.calls) {
        const std::size_t first = flat.quads.size();
        for (const Instance& instance : call.instances()) {
            const Quad quad = quad_of(list, call, instance);
            if (call.fill || render::overlap(quad.bounds(), flat.view)) flat.quads.push_back(quad);
        }
        const std::size_t count = flat.quads.size() - first;
        if (count == 0) continue;
        if (!call.fill && !flat.batches.empty() &&
            static_cast<const Paint&>(flat.batches.back()) == call) {
            flat.batches.back().quad_count += count;
        } else {
            flat.batches.push_back({call, call.fill, first, count});
        }
    }
    return flat;
}

}  // namespace tileloom
