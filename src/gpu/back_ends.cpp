#include "back_ends.hpp"

#include <string>

#include "built.hpp"

namespace tileloom {
namespace {

using gpu::has_gl;
using gpu::has_webgpu;

Error not_built(Backend backend) {
    const std::string name = backend == Backend::gl ? "gl" : "webgpu";
    return {ErrorCode::invalid_input, "this build has no " + name + " back end",
            "run `scripts/install " + name + "`, and configure with -DTILELOOM_" +
                (backend == Backend::gl ? "GL" : "WEBGPU") + "=ON"};
}

}  // namespace

Result<std::unique_ptr<Renderer>> create_renderer([[maybe_unused]] const GlContext& context) {
    if constexpr (has_gl) return gpu::gl::create_renderer(context);
    return not_built(Backend::gl);
}

Result<std::unique_ptr<Renderer>> create_renderer([[maybe_unused]] const WebGpuContext& context) {
    if constexpr (has_webgpu) return gpu::webgpu::create_renderer(context);
    return not_built(Backend::webgpu);
}

Result<std::unique_ptr<OffscreenRenderer>> OffscreenRenderer::create(Backend backend) {
    if constexpr (has_gl) {
        if (backend == Backend::gl) return gpu::gl::create_offscreen();
    }
    if constexpr (has_webgpu) {
        if (backend == Backend::webgpu) return gpu::webgpu::create_offscreen();
    }
    return not_built(backend);
}

}  // namespace tileloom
