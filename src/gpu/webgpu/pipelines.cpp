#include "webgpu/pipelines.hpp"

#include <cstddef>

#include "shaders/tiles.wgsl.hpp"

namespace tileloom::gpu::webgpu {
namespace {

Owned<WGPUShaderModule> compile_shader(const Device& device) {
    const WGPUShaderSourceWGSL source{{.sType = WGPUSType_ShaderSourceWGSL}, view_of(tiles_wgsl)};
    const WGPUShaderModuleDescriptor wanted{.nextInChain = &source.chain};
    return {device.api.DeviceCreateShaderModule(device.handle, &wanted),
            device.api.ShaderModuleRelease};
}

WGPUBindGroupLayoutEntry texture_entry(std::uint32_t binding) {
    return {.binding = binding,
            .visibility = WGPUShaderStage_Fragment,
            .texture = {.sampleType = WGPUTextureSampleType_UnfilterableFloat,
                        .viewDimension = WGPUTextureViewDimension_2D}};
}

Owned<WGPUBindGroupLayout> layout_of(const Device& device,
                                     std::initializer_list<WGPUBindGroupLayoutEntry> entries) {
    const WGPUBindGroupLayoutDescriptor wanted{.entryCount = entries.size(),
                                               .entries = entries.begin()};
    return {device.api.DeviceCreateBindGroupLayout(device.handle, &wanted),
            device.api.BindGroupLayoutRelease};
}

}  // namespace

Pipelines::Pipelines(const Device& device)
    : device_(device),
      shader_(compile_shader(device)),
      frame_layout_(layout_of(
          device, {{.binding = 0,
                    .visibility = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment,
                    .buffer = {.type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = 1}},
                   {.binding = 1,
                    .visibility = WGPUShaderStage_Vertex,
                    .buffer = {.type = WGPUBufferBindingType_ReadOnlyStorage}},
                   texture_entry(2)})),
      image_layout_(layout_of(device, {texture_entry(0)})) {}

WGPURenderPipeline Pipelines::of(WGPUTextureFormat format, const Step& step) {
    const std::tuple kind{format, step.blending, step.is_plain()};
    if (const auto found = made_.find(kind); found != made_.end()) return found->second.get();
    const Functions& api = device_.api;
    const std::array groups{frame_layout_.get(), image_layout_.get()};
    const WGPUPipelineLayoutDescriptor both{.bindGroupLayoutCount = groups.size(),
                                            .bindGroupLayouts = groups.data()};
    const Owned<WGPUPipelineLayout> layout(api.DeviceCreatePipelineLayout(device_.handle, &both),
                                           api.PipelineLayoutRelease);

    const std::array<WGPUVertexAttribute, 4> members{
        {{WGPUVertexFormat_Float32x2, offsetof(Instance, corner), 0},
         {WGPUVertexFormat_Float32x4, offsetof(Instance, across), 1},
         {WGPUVertexFormat_Sint32x4, offsetof(Instance, source), 2},
         {WGPUVertexFormat_Uint32, offsetof(Instance, animation), 3}}};
    const WGPUVertexBufferLayout instances{WGPUVertexStepMode_Instance, sizeof(Instance),
                                           members.size(), members.data()};
    const WGPUBlendComponent channels{
        step.blending == Step::Blending::ceiling ? WGPUBlendOperation_Min : WGPUBlendOperation_Add,
        WGPUBlendFactor_One,
        step.blending == Step::Blending::over ? WGPUBlendFactor_OneMinusSrcAlpha
                                              : WGPUBlendFactor_One};
    const WGPUBlendState blend{channels, channels};
    const WGPUColorTargetState target{
        .format = format, .blend = &blend, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{
        .module = shader_.get(),
        .entryPoint = view_of(step.is_plain() ? "shade_plain" : "shade"),
        .targetCount = 1,
        .targets = &target};
    const WGPURenderPipelineDescriptor wanted{
        .layout = layout.get(),
        .vertex = {.module = shader_.get(),
                   .entryPoint = view_of("place_corner"),
                   .bufferCount = 1,
                   .buffers = &instances},
        .primitive = {.topology = WGPUPrimitiveTopology_TriangleStrip,
                      .frontFace = WGPUFrontFace_CCW,
                      .cullMode = WGPUCullMode_None},
        .multisample = {.count = 1, .mask = ~0U},
        .fragment = &fragment};
    return made_
        .try_emplace(kind, api.DeviceCreateRenderPipeline(device_.handle, &wanted),
                     api.RenderPipelineRelease)
        .first->second.get();
}

Owned<WGPUBindGroup> Pipelines::frame_group(WGPUBuffer calls, WGPUBuffer frames,
                                            WGPUTexture backdrop) const {
    const auto view = device_.view(backdrop);
    return group(frame_layout_.get(),
                 std::array<WGPUBindGroupEntry, 3>{
                     {{.binding = 0, .buffer = calls, .size = sizeof(Uniforms)},
                      {.binding = 1, .buffer = frames, .size = WGPU_WHOLE_SIZE},
                      {.binding = 2, .textureView = view.get()}}});
}

Owned<WGPUBindGroup> Pipelines::image_group(WGPUTexture image) const {
    const auto view = device_.view(image);
    return group(image_layout_.get(), std::array{WGPUBindGroupEntry{.textureView = view.get()}});
}

Owned<WGPUBindGroup> Pipelines::group(WGPUBindGroupLayout layout,
                                      std::span<const WGPUBindGroupEntry> entries) const {
    const WGPUBindGroupDescriptor wanted{
        .layout = layout, .entryCount = entries.size(), .entries = entries.data()};
    return {device_.api.DeviceCreateBindGroup(device_.handle, &wanted),
            device_.api.BindGroupRelease};
}

}  // namespace tileloom::gpu::webgpu
