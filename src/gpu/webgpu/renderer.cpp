#include <algorithm>
#include <bit>

#include <tileloom/core/text.hpp>

#include "back_ends.hpp"
#include "uploads.hpp"
#include "webgpu/pipelines.hpp"

namespace tileloom::gpu::webgpu {
namespace {

/// Dynamic offsets are multiples of this on every device.
struct alignas(256) Slot {
    Uniforms uniforms;
};

class WebGpuRenderer final : public Renderer {
public:
    WebGpuRenderer(const Functions& functions, const WebGpuContext& context)
        : device_(functions, static_cast<WGPUDevice>(context.device)),
          target_(context.target),
          pipelines_(device_),
          calls_(nullptr, api_.BufferRelease),
          frames_(nullptr, api_.BufferRelease),
          backdrop_(nullptr, api_.TextureRelease) {}

    Status draw(const MeshList& list) override {
        stats_.uploads_freed += meshes_.free_expired() + images_.free_expired();
        const auto max_side = static_cast<std::int32_t>(device_.limits.maxTextureDimension2D);
        if (Status usable = check_images(list, max_side); !usable) return usable;
        const std::vector<Step> steps = steps_of(list);
        if (Status usable = check_buffers(list, steps.size()); !usable) return usable;
        auto* const target = static_cast<WGPUTexture>(target_());
        const bool blends = reads_target(steps);
        if (Status usable = check_target(target, list.size, blends); !usable) return usable;
        Status drawn = device_.submit([&](WGPUCommandEncoder encoder) {
            if (!calls_) make_smallest_resources();
            if (blends) fit_backdrop(target);
            send_constants(list, steps);
            const auto group = pipelines_.frame_group(calls_.get(), frames_.get(), backdrop_.get());
            for (std::size_t next = 0; next < steps.size();) {
                if (steps[next].backdrop) copy_backdrop(encoder, target, *steps[next].backdrop);
                next = draw_pass(steps, next, encoder, target, group.get());
            }
        });
        if (!drawn) forget_resources();
        return drawn;
    }

private:
    static inline const WGPUTextureUsage sampled =
        WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst;

    Size size_of(WGPUTexture texture) const {
        return {static_cast<std::int32_t>(api_.TextureGetWidth(texture)),
                static_cast<std::int32_t>(api_.TextureGetHeight(texture))};
    }

    Status check_buffers(const MeshList& list, std::uint64_t steps) const {
        std::uint64_t instances = 0;
        for (const MeshCall& call : list.calls)
            instances = std::max<std::uint64_t>(instances, call.mesh->size());
        Status fits = device_.check_buffer(WGPUBufferUsage_Vertex, instances * sizeof(Instance),
                                           "the pictures of one chunk or layer");
        if (fits)
            fits = device_.check_buffer(WGPUBufferUsage_Uniform, steps * sizeof(Slot),
                                        "the frame's draw calls");
        if (fits)
            fits = device_.check_buffer(WGPUBufferUsage_Storage,
                                        std::span(list.frames).size_bytes(), "the animations");
        return fits;
    }

    Status check_target(WGPUTexture target, Size size, bool blends) const {
        if (target == nullptr)
            return Error(ErrorCode::invalid_input, "there is no target to draw to");
        if (size_of(target) != size)
            return Error(ErrorCode::invalid_input, "the target has " + to_string(size_of(target)) +
                                                       " pixels, and the list " + to_string(size));
        const WGPUTextureFormat format = api_.TextureGetFormat(target);
        if (format == WGPUTextureFormat_RGBA8UnormSrgb ||
            format == WGPUTextureFormat_BGRA8UnormSrgb)
            return Error(ErrorCode::invalid_input, "an sRGB target would wash the colours out",
                         "use the same format without Srgb");
        if (blends && (api_.TextureGetUsage(target) & WGPUTextureUsage_CopySrc) == 0)
            return Error(ErrorCode::invalid_input, "a layer's blend mode needs to read the target",
                         "give it the usage CopySrc");
        return {};
    }

    void make_smallest_resources() {
        calls_ = device_.buffer(WGPUBufferUsage_Uniform, sizeof(Slot));
        frames_ = device_.buffer(WGPUBufferUsage_Storage, sizeof(Rect));
        backdrop_ = device_.texture(sampled, {1, 1}, WGPUTextureFormat_RGBA8Unorm);
    }

    /// One that a full GPU could not make looks like any other, and would spoil every later frame.
    void forget_resources() {
        stats_.uploads_freed += meshes_.free_all() + images_.free_all();
        calls_.reset();
        frames_.reset();
        backdrop_.reset();
    }

    void fit_backdrop(WGPUTexture target) {
        const WGPUTextureFormat format = api_.TextureGetFormat(target);
        if (size_of(backdrop_.get()) != size_of(target) ||
            api_.TextureGetFormat(backdrop_.get()) != format)
            backdrop_ = device_.texture(sampled, size_of(target), format);
    }

    void copy_backdrop(WGPUCommandEncoder encoder, WGPUTexture target, Rect area) const {
        if (area.empty()) return;
        const WGPUOrigin3D corner{static_cast<std::uint32_t>(area.x),
                                  static_cast<std::uint32_t>(area.y), 0};
        const WGPUTexelCopyTextureInfo from{target, 0, corner, WGPUTextureAspect_All};
        const WGPUTexelCopyTextureInfo to{backdrop_.get(), 0, corner, WGPUTextureAspect_All};
        const WGPUExtent3D extent = extent_of(area.size());
        api_.CommandEncoderCopyTextureToTexture(encoder, &from, &to, &extent);
    }

    void write(Owned<WGPUBuffer>& buffer, WGPUBufferUsage usage,
               std::span<const std::byte> bytes) const {
        if (bytes.empty()) return;
        if (api_.BufferGetSize(buffer.get()) < bytes.size())
            buffer = device_.buffer(usage, std::min(std::bit_ceil(std::uint64_t{bytes.size()}),
                                                    device_.largest_buffer(usage) / 4 * 4));
        api_.QueueWriteBuffer(device_.queue.get(), buffer.get(), 0, bytes.data(), bytes.size());
    }

    void send_constants(const MeshList& list, std::span<const Step> steps) {
        slots_.clear();
        for (const Step& step : steps) slots_.push_back({uniforms_of(step, list.size)});
        write(calls_, WGPUBufferUsage_Uniform, std::as_bytes(std::span(slots_)));
        write(frames_, WGPUBufferUsage_Storage, std::as_bytes(std::span(list.frames)));
    }

    Owned<WGPUBindGroup> upload(const Image& image) {
        const auto texture = device_.texture(sampled, image.size(), WGPUTextureFormat_RGBA8Unorm);
        const WGPUTexelCopyTextureInfo to{.texture = texture.get(),
                                          .aspect = WGPUTextureAspect_All};
        const WGPUExtent3D extent = extent_of(image.size());
        const WGPUTexelCopyBufferLayout rows{0, extent.width * 4, extent.height};
        api_.QueueWriteTexture(device_.queue.get(), &to, image.cells().data(),
                               image.cells().size_bytes(), &rows, &extent);
        ++stats_.textures_uploaded;
        return pipelines_.image_group(texture.get());
    }

    Owned<WGPUBuffer> upload(const Mesh& mesh) {
        auto buffer = device_.buffer(WGPUBufferUsage_Vertex, std::span(mesh).size_bytes());
        write(buffer, WGPUBufferUsage_Vertex, std::as_bytes(std::span(mesh)));
        ++stats_.meshes_uploaded;
        return buffer;
    }

    /// Returns the first step that needs a new backdrop, or the number of steps.
    std::size_t draw_pass(std::span<const Step> steps, std::size_t next, WGPUCommandEncoder encoder,
                          WGPUTexture target, WGPUBindGroup group) {
        const auto view = device_.view(target);
        const WGPURenderPassColorAttachment color{.view = view.get(),
                                                  .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                  .loadOp = WGPULoadOp_Load,
                                                  .storeOp = WGPUStoreOp_Store};
        const WGPURenderPassDescriptor wanted{.colorAttachmentCount = 1,
                                              .colorAttachments = &color};
        const Owned<WGPURenderPassEncoder> pass(
            api_.CommandEncoderBeginRenderPass(encoder, &wanted), api_.RenderPassEncoderRelease);
        const WGPUTextureFormat format = api_.TextureGetFormat(target);
        const auto send = [this](const auto& source) { return upload(source); };
        for (const std::size_t first = next;
             next < steps.size() && (next == first || !steps[next].backdrop); ++next) {
            const Step& step = steps[next];
            const MeshCall& call = *step.call;
            const auto offset = static_cast<std::uint32_t>(next * sizeof(Slot));
            api_.RenderPassEncoderSetPipeline(pass.get(), pipelines_.of(format, step));
            api_.RenderPassEncoderSetBindGroup(pass.get(), 0, group, 1, &offset);
            api_.RenderPassEncoderSetBindGroup(
                pass.get(), 1, images_.of(call.image->pixels, send).get(), 0, nullptr);
            api_.RenderPassEncoderSetVertexBuffer(pass.get(), 0, meshes_.of(call.mesh, send).get(),
                                                  0, WGPU_WHOLE_SIZE);
            api_.RenderPassEncoderDraw(pass.get(), 4, step.count, 0, step.first);
            ++stats_.draw_calls;
            stats_.instances += step.count;
        }
        api_.RenderPassEncoderEnd(pass.get());
        return next;
    }

    Device device_;
    const Functions& api_ = device_.api;
    std::function<void*()> target_;
    Pipelines pipelines_;
    std::vector<Slot> slots_;
    Owned<WGPUBuffer> calls_;
    Owned<WGPUBuffer> frames_;
    Owned<WGPUTexture> backdrop_;
    Uploads<Mesh, Owned<WGPUBuffer>> meshes_;
    Uploads<Image, Owned<WGPUBindGroup>> images_;
};

}  // namespace

Result<std::unique_ptr<Renderer>> create_renderer(const WebGpuContext& context) {
    if (context.device == nullptr || !context.target)
        return Error(ErrorCode::invalid_input, "a WebGPU context needs a device and a target");
    const auto api = Functions::load(context.find_function);
    if (!api) return api.error();
    const Device device(*api, static_cast<WGPUDevice>(context.device));
    std::unique_ptr<Renderer> renderer;
    const Status made =
        device.attempt([&] { renderer = std::make_unique<WebGpuRenderer>(*api, context); });
    if (!made) return made.error();
    return renderer;
}

}  // namespace tileloom::gpu::webgpu
