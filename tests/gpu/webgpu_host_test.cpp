#include <tileloom/render/still_scene.hpp>

#include "render/busy_maps.hpp"
#include "webgpu/device_request.hpp"

namespace tileloom::testing {
namespace {

namespace webgpu = gpu::webgpu;

const webgpu::Functions& real_webgpu() {
    static const webgpu::Functions functions = *webgpu::Functions::load(nullptr);
    return functions;
}

int& textures_before_failure() {
    static int count = -1;
    return count;
}

/// A full GPU gives the same: a handle that is not null, and is of no use.
WGPUTexture create_texture_or_fail(WGPUDevice device, const WGPUTextureDescriptor* asked) {
    WGPUTextureDescriptor wanted = *asked;
    if (textures_before_failure()-- == 0) wanted.mipLevelCount = 99;
    return real_webgpu().DeviceCreateTexture(device, &wanted);
}

void* find_failing_function(const char* name) {
    webgpu::Functions api = real_webgpu();
    api.DeviceCreateTexture = create_texture_or_fail;
#define TILELOOM_FIND(function) \
    if (std::string_view(name) == "wgpu" #function) return reinterpret_cast<void*>(api.function);
    TILELOOM_WEBGPU_FUNCTIONS(TILELOOM_FIND)
#undef TILELOOM_FIND
    return nullptr;
}

TEST(WebGpuHost, ATextureThatCouldNotBeMadeSpoilsOnlyItsFrame) {
    const auto own = webgpu::request_device(real_webgpu());
    ASSERT_TRUE(own);
    const webgpu::Device device(real_webgpu(), own->handle.get());
    const auto target = device.texture(WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc,
                                       {16, 16}, WGPUTextureFormat_RGBA8Unorm);
    Map map = endless_map({.cell_size = {8, 8}});
    scatter(map, {0, 0, 2, 2}, {add_animated_sheet(map, {8, 8})}).style.blend = BlendMode::multiply;
    StillScene scene({&map, 1});
    const MeshList& list = scene.draw({0, 0, 16, 16});

    // The backdrop as it starts and at the target's size, and then the sheet.
    for (const int texture : {0, 1, 2}) {
        const auto renderer = *create_renderer(
            WebGpuContext{device.handle, [&] { return target.get(); }, find_failing_function});
        textures_before_failure() = texture;
        EXPECT_FALSE(renderer->draw(list)) << texture;
        EXPECT_TRUE(renderer->draw(list)) << texture;
    }
}

}  // namespace
}  // namespace tileloom::testing
