#pragma once

#include "webgpu/device.hpp"

namespace tileloom::gpu::webgpu {

struct OwnDevice {
    Owned<WGPUDevice> handle;
    std::string adapter;  ///< The API and the device, as the driver names them.
};

/// One with no window, and with all that its adapter allows.
Result<OwnDevice> request_device(const Functions& api);

}  // namespace tileloom::gpu::webgpu
