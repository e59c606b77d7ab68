#include "gl/functions.hpp"

namespace tileloom::gpu::gl {

Result<Functions> Functions::load(FunctionFinder find) {
    if (find == nullptr) return Error(ErrorCode::invalid_input, "no way to find OpenGL was given");
    Functions gl;
    const char* missing = nullptr;
    const auto look_up = [&]<typename Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(find(name));
        if (function == nullptr) missing = name;
    };
#define TILELOOM_LOOK_UP(name) look_up(gl.name, "gl" #name);
    TILELOOM_GL_FUNCTIONS(TILELOOM_LOOK_UP)
#undef TILELOOM_LOOK_UP
    if (missing == nullptr) return gl;
    return Error(ErrorCode::io, std::string("the OpenGL driver has no ") + missing,
                 "ask for an OpenGL ES 3.0 context, or a later one");
}

std::string Functions::text(GLenum name) const {
    const GLubyte* value = GetString(name);
    return value ? reinterpret_cast<const char*>(value) : "";
}

}  // namespace tileloom::gpu::gl
