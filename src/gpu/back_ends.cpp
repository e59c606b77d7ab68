#include "back_ends.hpp"

#include <algorithm>

#include <tileloom/core/text.hpp>
#include <tileloom/gpu/extension.hpp>

namespace tileloom {
namespace {

constexpr bool has_gl = TILELOOM_HAS_GL != 0;
constexpr bool has_webgpu = TILELOOM_HAS_WEBGPU != 0;

Error not_built(Backend backend) {
    const std::string name = backend == Backend::gl ? "gl" : "webgpu";
    return {ErrorCode::invalid_input, "this build has no " + name + " back end",
            "run `scripts/install " + name + "`, and configure with -DTILELOOM_" +
                (backend == Backend::gl ? "GL" : "WEBGPU") + "=ON"};
}

template <typename Context>
constexpr ExtensionHost::RendererFactory<Context> factory_if(bool built) {
    const ExtensionHost::RendererFactory<Context> factory = create_renderer;
    return built ? factory : nullptr;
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

Result<Image> OffscreenRenderer::render(const MeshList& list) {
    if (list.size.empty()) return Image();
    if (std::max(list.size.width, list.size.height) <= max_side) return draw_and_read(list);
    return Error(
        ErrorCode::invalid_input,
        to_string(list.size) + " pixels pass the limit of " + std::to_string(max_side) + " a side",
        "draw it in pieces");
}

void Extension::register_with(ExtensionHost& host) const {
    if (gl != nullptr) host.add_renderer(gl);
    if (webgpu != nullptr) host.add_renderer(webgpu);
    host.add_serializer(serializer);
}

constinit const Extension tileloom_extension{"tileloom",
                                             factory_if<GlContext>(has_gl),
                                             factory_if<WebGpuContext>(has_webgpu),
                                             {"MapNode", save_node, restore_node}};

}  // namespace tileloom
