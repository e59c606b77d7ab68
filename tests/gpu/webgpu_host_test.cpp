#include <tileloom/gpu/renderer.hpp>
#include <tileloom/render/still_scene.hpp>

#include "platform/shared_library.hpp"
#include "render/busy_maps.hpp"
#include "webgpu/device.hpp"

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

/// wgpu-native treats a destroyed device as it does one that its driver has lost.
void lose(WGPUDevice device) {
    static const auto library = *platform::SharedLibrary::load({TILELOOM_WEBGPU_LIBRARY});
    reinterpret_cast<decltype(&wgpuDeviceDestroy)>(library.find("wgpuDeviceDestroy"))(device);
}

WGPUTexture create_texture_or_lose(WGPUDevice device, const WGPUTextureDescriptor* asked) {
    if (textures_before_failure()-- == 0) lose(device);
    return real_webgpu().DeviceCreateTexture(device, asked);
}

constexpr std::uint64_t small_buffer = 1000;

WGPUStatus get_small_limits(WGPUDevice device, WGPULimits* limits) {
    const WGPUStatus status = real_webgpu().DeviceGetLimits(device, limits);
    limits->maxBufferSize = small_buffer;
    return status;
}

WGPUBuffer create_small_buffer(WGPUDevice device, const WGPUBufferDescriptor* asked) {
    EXPECT_LE(asked->size, small_buffer);
    return real_webgpu().DeviceCreateBuffer(device, asked);
}

class WebGpuHost : public ::testing::Test {
protected:
    WebGpuHost() {
        api() = real_webgpu();
        textures_before_failure() = -1;
    }

    /// The functions that the renderer is given.
    static webgpu::Functions& api() {
        static webgpu::Functions functions;
        return functions;
    }

    static void* find_function(const char* name) {
#define TILELOOM_FIND(function) \
    if (std::string_view(name) == "wgpu" #function) return reinterpret_cast<void*>(api().function);
        TILELOOM_WEBGPU_FUNCTIONS(TILELOOM_FIND)
#undef TILELOOM_FIND
        return nullptr;
    }

    Result<std::unique_ptr<Renderer>> make_renderer() const {
        return create_renderer(
            WebGpuContext{device_.handle, [this] { return target_.get(); }, find_function});
    }

    /// A frame of layers that each hold one mesh of `cells`.
    const MeshList& frame_of(Rect cells, BlendMode blend = BlendMode::normal, int layers = 1) {
        scene_.reset();
        map_ = endless_map({.cell_size = {8, 8}});
        const auto sheet = add_animated_sheet(map_, {8, 8});
        for (int layer = 0; layer < layers; ++layer)
            scatter(map_, cells, {sheet}).style.blend = blend;
        return scene_.emplace(std::span(&map_, 1)).draw({0, 0, 16, 16});
    }

    webgpu::OwnDevice own_ = *webgpu::request_device(real_webgpu());
    webgpu::Device device_{real_webgpu(), own_.handle.get()};
    webgpu::Owned<WGPUTexture> target_ =
        device_.texture(WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc, {16, 16},
                        WGPUTextureFormat_RGBA8Unorm);
    Map map_ = endless_map({.cell_size = {8, 8}});
    std::optional<StillScene> scene_;
};

std::string message_of(const Status& status) {
    return status ? "" : status.error().message;
}

TEST_F(WebGpuHost, ATextureThatCouldNotBeMadeSpoilsOnlyItsFrame) {
    api().DeviceCreateTexture = create_texture_or_fail;
    const MeshList& list = frame_of({0, 0, 2, 2}, BlendMode::multiply);
    // The backdrop as it starts and at the target's size, and then the sheet.
    for (const int texture : {0, 1, 2}) {
        const auto renderer = *make_renderer();
        textures_before_failure() = texture;
        EXPECT_FALSE(renderer->draw(list)) << texture;
        EXPECT_TRUE(renderer->draw(list)) << texture;
    }
}

TEST_F(WebGpuHost, ALostDeviceIsAnErrorAndAnotherDeviceDraws) {
    const MeshList& list = frame_of({0, 0, 2, 2}, BlendMode::multiply);
    const auto renderer = *make_renderer();
    ASSERT_TRUE(renderer->draw(list));
    lose(device_.handle);
    for (int frame = 0; frame < 3; ++frame)
        EXPECT_EQ(message_of(renderer->draw(list)), "the WebGPU device is lost");
    EXPECT_EQ(message_of(renderer->draw({.size = list.size})), "the WebGPU device is lost");
    const auto late = make_renderer();
    ASSERT_FALSE(late);
    EXPECT_EQ(late.error().message, "the WebGPU device is lost");
    EXPECT_TRUE((*OffscreenRenderer::create(Backend::webgpu))->render(list));
}

TEST_F(WebGpuHost, ADeviceThatIsLostWithinAFrameIsAnError) {
    api().DeviceCreateTexture = create_texture_or_lose;
    textures_before_failure() = 2;
    EXPECT_EQ(message_of((*make_renderer())->draw(frame_of({0, 0, 2, 2}, BlendMode::multiply))),
              "the WebGPU device is lost");
}

TEST_F(WebGpuHost, ABufferPastTheLimitFailsOnlyItsFrame) {
    api().DeviceGetLimits = get_small_limits;
    api().DeviceCreateBuffer = create_small_buffer;
    const auto renderer = *make_renderer();
    MeshList crowded = frame_of({0, 0, 2, 2});
    crowded.calls.front().mesh = std::make_shared<Mesh>(23);
    EXPECT_TRUE(message_of(renderer->draw(crowded))
                    .starts_with("the pictures of one chunk or layer take 1012 bytes"));
    EXPECT_EQ(message_of(renderer->draw(frame_of({0, 0, 2, 2}, BlendMode::normal, 4))),
              "the frame's draw calls take 1024 bytes, and a buffer of this device holds at most "
              "1000");
    // These fit, though the next power of two would not.
    EXPECT_EQ(message_of(renderer->draw(frame_of({0, 0, 2, 2}, BlendMode::normal, 3))), "");
}

}  // namespace
}  // namespace tileloom::testing
