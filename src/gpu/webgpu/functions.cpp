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

}  // namespace tileloom::gpu::webgpu
