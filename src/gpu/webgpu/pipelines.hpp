#pragma once

#include <map>
#include <tuple>

#include "steps.hpp"
#include "webgpu/device.hpp"

namespace tileloom::gpu::webgpu {

/// The shader, its bind groups' layouts, and a pipeline for each kind of target and step.
class Pipelines {
public:
    explicit Pipelines(const Device& device);

    WGPURenderPipeline of(WGPUTextureFormat format, const Step& step);
    Owned<WGPUBindGroup> frame_group(WGPUBuffer calls, WGPUBuffer frames,
                                     WGPUTexture backdrop) const;
    Owned<WGPUBindGroup> image_group(WGPUTexture image) const;

private:
    Owned<WGPUBindGroup> group(WGPUBindGroupLayout layout,
                               std::span<const WGPUBindGroupEntry> entries) const;

    const Device& device_;
    Owned<WGPUShaderModule> shader_;
    Owned<WGPUBindGroupLayout> frame_layout_;
    Owned<WGPUBindGroupLayout> image_layout_;
    std::map<std::tuple<WGPUTextureFormat, Step::Blending, bool>, Owned<WGPURenderPipeline>> made_;
};

}  // namespace tileloom::gpu::webgpu
