#pragma once

#include "webgpu/functions.hpp"

namespace tileloom::gpu::webgpu {

/// A device, and the few things that are made on it again and again.
struct Device {
    Device(const Functions& functions, WGPUDevice device);

    Owned<WGPUBuffer> buffer(WGPUBufferUsage usage, std::uint64_t bytes) const;
    Owned<WGPUTexture> texture(WGPUTextureUsage usage, Size size, WGPUTextureFormat format) const;
    Owned<WGPUTextureView> view(WGPUTexture texture) const;

    /// The most bytes that a buffer of that usage may have.
    std::uint64_t largest_buffer(WGPUBufferUsage usage) const;
    /// Fails if such a buffer cannot be made. `contents` names it in the message.
    Status check_buffer(WGPUBufferUsage usage, std::uint64_t bytes,
                        std::string_view contents) const;

    /// Fails if the device is lost, or finds a fault in `calls`. The game's handler sees neither.
    Status attempt(const std::function<void()>& calls) const;
    /// Submits what `record` encodes, unless the device is lost or finds a fault in it.
    Status submit(const std::function<void(WGPUCommandEncoder)>& record) const;

    Functions api;
    WGPUDevice handle;
    Owned<WGPUQueue> queue;
    WGPULimits limits{};
};

struct OwnDevice {
    Owned<WGPUDevice> handle;
    std::string adapter;  ///< The API and the device, as the driver names them.
};

/// One with no window, and with all that its adapter allows.
Result<OwnDevice> request_device(const Functions& api);

}  // namespace tileloom::gpu::webgpu
