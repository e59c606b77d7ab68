#include "webgpu/device.hpp"

namespace tileloom::gpu::webgpu {
namespace {

/// wgpu-native calls it before the request returns.
template <typename Code, typename Handle>
void keep_answer(Code /*status*/, Handle handle, WGPUStringView /*message*/, void* answer,
                 void* /*unused*/) {
    *static_cast<Handle*>(answer) = handle;
}

std::string name_of(const Functions& api, WGPUAdapter adapter) {
    WGPUAdapterInfo info{.adapterType = WGPUAdapterType_Unknown};
    api.AdapterGetInfo(adapter, &info);
    const std::string name = text_of(info.device);
    const bool vulkan = info.backendType == WGPUBackendType_Vulkan;
    api.AdapterInfoFreeMembers(info);
    return (vulkan ? "WebGPU on Vulkan, " : "WebGPU, ") + name;
}

}  // namespace

Result<OwnDevice> request_device(const Functions& api) {
    // Left to itself, it would fall back on OpenGL without a word.
    const WGPUInstanceExtras extras{
        // NOLINTNEXTLINE(*.EnumCastOutOfRange): extensions number their own structures.
        .chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
        .backends = WGPUInstanceBackend_Primary};
    const WGPUInstanceDescriptor primary{.nextInChain = &extras.chain};
    const Owned<WGPUInstance> instance(api.CreateInstance(&primary), api.InstanceRelease);
    WGPUAdapter found = nullptr;
    api.InstanceRequestAdapter(instance.get(), nullptr,
                               {.mode = WGPUCallbackMode_AllowSpontaneous,
                                .callback = keep_answer,
                                .userdata1 = static_cast<void*>(&found)});
    const Owned<WGPUAdapter> adapter(found, api.AdapterRelease);
    WGPUDevice device = nullptr;
    if (adapter) {
        WGPULimits limits{};
        api.AdapterGetLimits(found, &limits);
        // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): no callback, so no mode.
        const WGPUDeviceDescriptor wanted{.requiredLimits = &limits};
        api.AdapterRequestDevice(found, &wanted,
                                 {.mode = WGPUCallbackMode_AllowSpontaneous,
                                  .callback = keep_answer,
                                  .userdata1 = static_cast<void*>(&device)});
    }
    if (device == nullptr) {
        return Error(
            ErrorCode::io, "WebGPU is not available: it found no Vulkan, Metal or Direct3D device",
            "`scripts/install webgpu` installs Mesa's drivers, which also work without a GPU");
    }
    return OwnDevice{{device, api.DeviceRelease}, name_of(api, found)};
}

}  // namespace tileloom::gpu::webgpu
