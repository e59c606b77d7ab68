#pragma once

#include <array>
#include <memory>
#include <unordered_map>

#include <tileloom/gpu/renderer.hpp>

// What both back ends do alike.
namespace tileloom::gpu {

/// Five vectors, which both shaders describe.
using Uniforms = std::array<float, 20>;
Uniforms uniforms_of(const MeshCall& call, Size target);

/// The rest are worked out in the shader, from a copy of the target.
inline bool needs_backdrop(BlendMode mode) {
    return mode != BlendMode::normal && mode != BlendMode::add;
}

/// Most calls are, and get a shader without the rest, which software drivers would run anyway.
inline bool is_plain(const MeshCall& call) {
    return call.tint == white && !call.fill && !needs_backdrop(call.blend);
}

/// Whether the target must be copied before that call. A layer's own pictures do not see each
/// other, or there would be a copy for each call.
bool starts_backdrop(const MeshList& list, std::size_t call);

/// Before anything is drawn, so that a frame is whole or not there.
Status check_images(const MeshList& list, std::int32_t max_side);

/// From premultiplied channels between 0 and 1.
Color straight_color(const std::array<float, 4>& premultiplied);

/// A device's copies of meshes or images, which last as long as those do.
template <typename Source, typename Copy>
class Uploads {
public:
    template <typename Upload>
    const Copy& of(const std::shared_ptr<const Source>& source, Upload upload) {
        auto found = copies_.find(source.get());
        if (found == copies_.end())
            found = copies_.emplace(source.get(), Entry{source, upload(*source)}).first;
        return found->second.copy;
    }

    /// Call it before `of`, since a new source may have an old one's address. Returns how many.
    std::size_t free_expired() {
        return std::erase_if(copies_,
                             [](const auto& entry) { return entry.second.source.expired(); });
    }

private:
    struct Entry {
        std::weak_ptr<const Source> source;
        Copy copy;
    };

    std::unordered_map<const Source*, Entry> copies_;
};

}  // namespace tileloom::gpu
