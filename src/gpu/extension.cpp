#include <tileloom/gpu/extension.hpp>

#include "back_ends.hpp"

namespace tileloom {
namespace {

template <typename Context>
constexpr ExtensionHost::RendererFactory<Context> factory_if(bool built) {
    const ExtensionHost::RendererFactory<Context> factory = create_renderer;
    return built ? factory : nullptr;
}

}  // namespace

void Extension::register_with(ExtensionHost& host) const {
    if (gl != nullptr) host.add_renderer(gl);
    if (webgpu != nullptr) host.add_renderer(webgpu);
    host.add_serializer(serializer);
}

constinit const Extension tileloom_extension{"tileloom",
                                             factory_if<GlContext>(gpu::has_gl),
                                             factory_if<WebGpuContext>(gpu::has_webgpu),
                                             {"MapNode", save_node, restore_node}};

}  // namespace tileloom
