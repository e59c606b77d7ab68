#include "webgpu/functions.hpp"

#include "platform/shared_library.hpp"

namespace tileloom::gpu::webgpu {
namespace {

/// By name first, so that it is the one that the game has linked to.
const Result<platform::SharedLibrary>& wgpu_library() {
    static const auto library =
        platform::SharedLibrary::load({"libwgpu_native.so", TILELOOM_WEBGPU_LIBRARY});
    return library;
}

void note_fault(WGPUPopErrorScopeStatus /*status*/, WGPUErrorType type, WGPUStringView message,
                void* status, void* /*unused*/) {
    if (type != WGPUErrorType_NoError)
        *static_cast<Status*>(status) = Error(ErrorCode::io, "WebGPU reports: " + text_of(message));
}

}  // namespace

Result<Functions> Functions::load(FunctionFinder find) {
    if (find == nullptr && !wgpu_library()) {
        return Error(ErrorCode::io, "WebGPU is not available: " + wgpu_library().error().message,
                     "`scripts/install webgpu` installs wgpu-native");
    }
    Functions api;
    const char* missing = nullptr;
    const auto look_up = [&]<typename Function>(Function& function, const char* name) {
        function =
            reinterpret_cast<Function>(find != nullptr ? find(name) : wgpu_library()->find(name));
        if (function == nullptr) missing = name;
    };
#define TILELOOM_LOOK_UP(name) look_up(api.name, "wgpu" #name);
    TILELOOM_WEBGPU_FUNCTIONS(TILELOOM_LOOK_UP)
#undef TILELOOM_LOOK_UP
    if (missing == nullptr) return api;
    return Error(ErrorCode::io, std::string("the WebGPU library has no ") + missing,
                 "use wgpu-native 27");
}

std::string text_of(WGPUStringView text) {
    if (text.data == nullptr) return {};
    return text.length == WGPU_STRLEN ? std::string(text.data)
                                      : std::string(text.data, text.length);
}

Owned<WGPUBuffer> Device::buffer(WGPUBufferUsage usage, std::size_t bytes) const {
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

Status Device::submit(const std::function<void(WGPUCommandEncoder)>& record) const {
    api.DevicePushErrorScope(handle, WGPUErrorFilter_OutOfMemory);
    api.DevicePushErrorScope(handle, WGPUErrorFilter_Validation);
    const Owned<WGPUCommandEncoder> encoder(api.DeviceCreateCommandEncoder(handle, nullptr),
                                            api.CommandEncoderRelease);
    record(encoder.get());
    const Owned<WGPUCommandBuffer> commands(api.CommandEncoderFinish(encoder.get(), nullptr),
                                            api.CommandBufferRelease);
    // wgpu-native answers at once. It would end the process on being given faulty commands.
    Status status;
    for (int scope = 0; scope < 2; ++scope)
        api.DevicePopErrorScope(handle, {.mode = WGPUCallbackMode_AllowSpontaneous,
                                         .callback = note_fault,
                                         .userdata1 = &status});
    const std::array all{commands.get()};
    if (status) api.QueueSubmit(queue.get(), all.size(), all.data());
    return status;
}

}  // namespace tileloom::gpu::webgpu
