#include <algorithm>
#include <bit>

#include "back_ends.hpp"
#include "webgpu/device.hpp"

namespace tileloom::gpu::webgpu {
namespace {

using HalfPixel = std::array<std::uint16_t, 4>;

/// Of one that is not negative. Its bits are a float's, with a smaller bias of the exponent.
float from_half(std::uint16_t half) {
    return std::bit_cast<float>((half & 0x7fffU) << 13) * 0x1p112F;
}

class WebGpuOffscreen final : public OffscreenRenderer {
public:
    WebGpuOffscreen(const Functions& functions, Owned<WGPUDevice> device, std::string name)
        : owned_(std::move(device)),
          device_(functions, owned_.get()),
          adapter_(std::move(name)),
          target_(nullptr, functions.TextureRelease) {}

    Status start() {
        auto renderer = webgpu::create_renderer({owned_.get(), [this] { return target_.get(); }});
        if (!renderer) return renderer.error();
        renderer_ = *std::move(renderer);
        return {};
    }

    std::string adapter() const override { return adapter_; }
    const RendererStats& stats() const override { return renderer_->stats(); }

private:
    Result<Image> draw_and_read(const MeshList& list) override {
        const Status made = device_.attempt([&] {
            // A new texture is transparent. Eight bits would lose the hue where alpha is low.
            target_ = device_.texture(WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc,
                                      list.size, WGPUTextureFormat_RGBA16Float);
        });
        if (!made) return made.error();
        if (const Status drawn = renderer_->draw(list); !drawn) return drawn.error();

        const Functions& api = device_.api;
        const WGPUExtent3D extent = extent_of(list.size);
        const auto pitch =
            static_cast<std::uint32_t>((extent.width * sizeof(HalfPixel) + 255) / 256 * 256);
        const std::size_t size = std::size_t{pitch} * extent.height;
        if (const Status fits = device_.check_buffer(WGPUBufferUsage_MapRead, size, "the pixels");
            !fits)
            return fits.error();
        Owned<WGPUBuffer> buffer(nullptr, api.BufferRelease);
        const Status copied = device_.submit([&](WGPUCommandEncoder encoder) {
            buffer = device_.buffer(WGPUBufferUsage_MapRead, size);
            const WGPUTexelCopyTextureInfo from{.texture = target_.get(),
                                                .aspect = WGPUTextureAspect_All};
            const WGPUTexelCopyBufferInfo to{{0, pitch, extent.height}, buffer.get()};
            api.CommandEncoderCopyTextureToBuffer(encoder, &from, &to, &extent);
        });
        if (!copied) return copied.error();
        bool mapped = false;
        const auto note = [](WGPUMapAsyncStatus status, WGPUStringView, void* flag, void*) {
            *static_cast<bool*>(flag) = status == WGPUMapAsyncStatus_Success;
        };
        api.BufferMapAsync(
            buffer.get(), WGPUMapMode_Read, 0, size,
            {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = note, .userdata1 = &mapped});
        api.DevicePoll(device_.handle, 1, nullptr);
        if (!mapped) return Error(ErrorCode::io, "WebGPU could not read the picture back");
        return picture_in(
            static_cast<const HalfPixel*>(api.BufferGetConstMappedRange(buffer.get(), 0, size)),
            pitch / sizeof(HalfPixel), list.size);
    }

    static Image picture_in(const HalfPixel* pixels, std::size_t pitch, Size size) {
        Image picture(size);
        for (std::int32_t y = 0; y < size.height; ++y) {
            std::ranges::transform(
                std::span(pixels + y * pitch, size.width), picture.row(y).begin(),
                [](HalfPixel pixel) {
                    return straight_color({from_half(pixel[0]), from_half(pixel[1]),
                                           from_half(pixel[2]), from_half(pixel[3])});
                });
        }
        return picture;
    }

    Owned<WGPUDevice> owned_;
    Device device_;
    std::string adapter_;
    Owned<WGPUTexture> target_;
    std::unique_ptr<Renderer> renderer_;
};

}  // namespace

Result<std::unique_ptr<OffscreenRenderer>> create_offscreen() {
    const auto api = Functions::load(nullptr);
    if (!api) return api.error();
    auto device = request_device(*api);
    if (!device) return device.error();
    auto offscreen = std::make_unique<WebGpuOffscreen>(*api, std::move(device->handle),
                                                       std::move(device->adapter));
    if (const Status started = offscreen->start(); !started) return started.error();
    return std::unique_ptr<OffscreenRenderer>(std::move(offscreen));
}

}  // namespace tileloom::gpu::webgpu
