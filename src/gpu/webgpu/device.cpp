#include "webgpu/device.hpp"

#include <algorithm>

namespace tileloom::gpu::webgpu {
namespace {

void note_fault(WGPUPopErrorScopeStatus /*status*/, WGPUErrorType type, WGPUStringView message,
                void* status, void* /*unused*/) {
    if (type != WGPUErrorType_NoError)
        *static_cast<Status*>(status) = Error(ErrorCode::io, "WebGPU reports: " + text_of(message));
}

Status fault_in(const Device& device, const std::function<void()>& calls) {
    constexpr std::array filters{WGPUErrorFilter_OutOfMemory, WGPUErrorFilter_Validation};
    for (const WGPUErrorFilter filter : filters)
        device.api.DevicePushErrorScope(device.handle, filter);
    calls();
    // wgpu-native answers at once.
    Status status;
    for (std::size_t scope = 0; scope < filters.size(); ++scope)
        device.api.DevicePopErrorScope(device.handle, {.mode = WGPUCallbackMode_AllowSpontaneous,
                                                       .callback = note_fault,
                                                       .userdata1 = &status});
    return status;
}

}  // namespace

Device::Device(const Functions& functions, WGPUDevice device)
    : api(functions), handle(device), queue(api.DeviceGetQueue(device), api.QueueRelease) {
    api.DeviceGetLimits(handle, &limits);
}

Owned<WGPUBuffer> Device::buffer(WGPUBufferUsage usage, std::uint64_t bytes) const {
    const WGPUBufferDescriptor wanted{.usage = usage | WGPUBufferUsage_CopyDst, .size = bytes};
    return {api.DeviceCreateBuffer(handle, &wanted), api.BufferRelease};
}

Owned<WGPUTexture> Device::texture(WGPUTextureUsage usage, Size size,
                                   WGPUTextureFormat format) const {
    const WGPUTextureDescriptor wanted{.usage = usage,
                                       .dimension = WGPUTextureDimension_2D,
                                       .size = extent_of(size),
                                       .format = format,
                                       .mipLevelCount = 1,
                                       .sampleCount = 1};
    return {api.DeviceCreateTexture(handle, &wanted), api.TextureRelease};
}

Owned<WGPUTextureView> Device::view(WGPUTexture texture) const {
    return {api.TextureCreateView(texture, nullptr), api.TextureViewRelease};
}

std::uint64_t Device::largest_buffer(WGPUBufferUsage usage) const {
    if ((usage & WGPUBufferUsage_Storage) == 0) return limits.maxBufferSize;
    return std::min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
}

Status Device::check_buffer(WGPUBufferUsage usage, std::uint64_t bytes,
                            std::string_view contents) const {
    if (bytes <= largest_buffer(usage)) return {};
    return Error(ErrorCode::invalid_input,
                 std::string(contents) + " take " + std::to_string(bytes) +
                     " bytes, and a buffer of this device holds at most " +
                     std::to_string(largest_buffer(usage)),
                 "draw less at once, or request the device with its adapter's limits");
}

// Only a device's owner is told of its loss. To us it shows as a fault in every call, even in
// one that cannot otherwise fail.
Status Device::attempt(const std::function<void()>& calls) const {
    Status status = fault_in(*this, calls);
    const auto harmless = [this] {
        const WGPUBindGroupLayoutDescriptor empty{};
        api.BindGroupLayoutRelease(api.DeviceCreateBindGroupLayout(handle, &empty));
    };
    if (status || fault_in(*this, harmless)) return status;
    return Error(ErrorCode::io, "the WebGPU device is lost",
                 "request another device, and make a new renderer for it");
}

// wgpu-native ends the process on being given faulty commands, or any for a lost device.
Status Device::submit(const std::function<void(WGPUCommandEncoder)>& record) const {
    Owned<WGPUCommandBuffer> commands(nullptr, api.CommandBufferRelease);
    Status recorded = attempt([&] {
        const Owned<WGPUCommandEncoder> encoder(api.DeviceCreateCommandEncoder(handle, nullptr),
                                                api.CommandEncoderRelease);
        record(encoder.get());
        commands.reset(api.CommandEncoderFinish(encoder.get(), nullptr));
    });
    const std::array all{commands.get()};
    if (recorded) api.QueueSubmit(queue.get(), all.size(), all.data());
    return recorded;
}

}  // namespace tileloom::gpu::webgpu
