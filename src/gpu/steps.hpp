#pragma once

#include <array>
#include <optional>
#include <vector>

#include <tileloom/render/mesh_list.hpp>

namespace tileloom::gpu {

/// One draw, as both back ends make it.
struct Step {
    enum class Blending : std::uint8_t {
        over,
        add,
        ceiling,  ///< Holds the whole target at 1, which one of floats does not do by itself.
    };

    const MeshCall* call = nullptr;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    Blending blending = Blending::over;
    /// Pixels of the target to copy first, for a blend mode that the shader works out.
    std::optional<Rect> backdrop;

    /// Most are, and get a shader without the rest, which software drivers would run anyway.
    bool is_plain() const;
};

/// One for each call, but under such a blend mode one more wherever pictures overlap.
std::vector<Step> steps_of(const MeshList& list);
bool reads_target(const std::vector<Step>& steps);

/// Five vectors, which both shaders describe.
using Uniforms = std::array<float, 20>;
Uniforms uniforms_of(const Step& step, Size target);

/// Before anything is drawn, so that a frame is whole or not there.
Status check_images(const MeshList& list, std::int32_t max_side);

}  // namespace tileloom::gpu
