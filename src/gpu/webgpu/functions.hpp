#pragma once

#include <wgpu.h>

#include <memory>
#include <string>
#include <type_traits>

#include <tileloom/gpu/renderer.hpp>

// clang-format off
#define TILELOOM_WEBGPU_FUNCTIONS(X)                                                               \
    X(AdapterGetInfo) X(AdapterGetLimits) X(AdapterInfoFreeMembers) X(AdapterRelease)              \
    X(AdapterRequestDevice) X(BindGroupLayoutRelease) X(BindGroupRelease)                          \
    X(BufferGetConstMappedRange) X(BufferGetSize) X(BufferMapAsync) X(BufferRelease)               \
    X(CommandBufferRelease) X(CommandEncoderBeginRenderPass) X(CommandEncoderCopyTextureToBuffer)  \
    X(CommandEncoderCopyTextureToTexture) X(CommandEncoderFinish) X(CommandEncoderRelease)         \
    X(CreateInstance) X(DeviceCreateBindGroup) X(DeviceCreateBindGroupLayout)                      \
    X(DeviceCreateBuffer) X(DeviceCreateCommandEncoder) X(DeviceCreatePipelineLayout)              \
    X(DeviceCreateRenderPipeline) X(DeviceCreateShaderModule) X(DeviceCreateTexture)               \
    X(DeviceGetLimits) X(DeviceGetQueue) X(DevicePoll) X(DevicePopErrorScope)                      \
    X(DevicePushErrorScope) X(DeviceRelease) X(InstanceRelease) X(InstanceRequestAdapter)          \
    X(PipelineLayoutRelease) X(QueueRelease) X(QueueSubmit) X(QueueWriteBuffer)                    \
    X(QueueWriteTexture) X(RenderPassEncoderDraw) X(RenderPassEncoderEnd)                          \
    X(RenderPassEncoderRelease) X(RenderPassEncoderSetBindGroup) X(RenderPassEncoderSetPipeline)   \
    X(RenderPassEncoderSetVertexBuffer) X(RenderPipelineRelease) X(ShaderModuleRelease)            \
    X(TextureCreateView) X(TextureGetFormat) X(TextureGetHeight) X(TextureGetUsage)                \
    X(TextureGetWidth) X(TextureRelease) X(TextureViewRelease)
// clang-format on

namespace tileloom::gpu::webgpu {

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, void (*)(Handle)>;

/// Going through these lets a program start on a machine without the library.
struct Functions {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a name, and no expression.
#define TILELOOM_DECLARE(name) decltype(&wgpu##name) name = nullptr;
    TILELOOM_WEBGPU_FUNCTIONS(TILELOOM_DECLARE)
#undef TILELOOM_DECLARE

    /// Without `find`, from the shared library.
    static Result<Functions> load(FunctionFinder find);
};

std::string text_of(WGPUStringView text);
inline WGPUStringView view_of(std::string_view text) {
    return {text.data(), text.size()};
}

inline WGPUExtent3D extent_of(Size size) {
    return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height), 1};
}

}  // namespace tileloom::gpu::webgpu
