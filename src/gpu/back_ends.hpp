#pragma once

#include <array>

#include <tileloom/gpu/renderer.hpp>

namespace tileloom::gpu {

inline constexpr bool has_gl = TILELOOM_HAS_GL != 0;
inline constexpr bool has_webgpu = TILELOOM_HAS_WEBGPU != 0;

/// From premultiplied channels between 0 and 1.
Color straight_color(const std::array<float, 4>& premultiplied);

// Each is defined only in a build that has its back end.

namespace gl {
Result<std::unique_ptr<Renderer>> create_renderer(const GlContext& context);
Result<std::unique_ptr<OffscreenRenderer>> create_offscreen();
}  // namespace gl

namespace webgpu {
Result<std::unique_ptr<Renderer>> create_renderer(const WebGpuContext& context);
Result<std::unique_ptr<OffscreenRenderer>> create_offscreen();
}  // namespace webgpu

}  // namespace tileloom::gpu
