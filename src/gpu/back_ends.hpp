#pragma once

#include <tileloom/gpu/renderer.hpp>

// Each is defined only in a build that has its back end.
namespace tileloom::gpu {

namespace gl {
Result<std::unique_ptr<Renderer>> create_renderer(const GlContext& context);
Result<std::unique_ptr<OffscreenRenderer>> create_offscreen();
}  // namespace gl

namespace webgpu {
Result<std::unique_ptr<Renderer>> create_renderer(const WebGpuContext& context);
Result<std::unique_ptr<OffscreenRenderer>> create_offscreen();
}  // namespace webgpu

}  // namespace tileloom::gpu
