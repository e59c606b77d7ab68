#include "gl/egl_context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <vector>

#include "platform/shared_library.hpp"

namespace tileloom::gpu::gl {
namespace {

const Result<platform::SharedLibrary>& egl_library() {
    static const auto library = platform::SharedLibrary::load({"libEGL.so.1"});
    return library;
}

#define TILELOOM_EGL(name) reinterpret_cast<decltype(&(name))>(egl_library()->find(#name))

Error no_driver(const std::string& cause) {
    return {ErrorCode::io, "OpenGL ES 3 is not available: " + cause,
            "`scripts/install gl` installs Mesa's drivers, which also work without a GPU"};
}

/// EGL cannot take a thread from GLX.
Error thread_is_taken() {
    return {ErrorCode::invalid_input, "another OpenGL context is current on this thread",
            "release it first, or draw offscreen on another thread"};
}

/// Mesa's surfaceless display picks a GPU by itself. Other drivers offer only devices.
std::vector<EGLDisplay> windowless_displays() {
    const auto display_of = reinterpret_cast<PFNEGLGETPLATFORMDISPLAYEXTPROC>(
        EglContext::find_function("eglGetPlatformDisplayEXT"));
    const auto list_devices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(
        EglContext::find_function("eglQueryDevicesEXT"));
    if (display_of == nullptr) return {};

    std::array<EGLDeviceEXT, 8> devices{};
    EGLint count = 0;
    if (list_devices != nullptr) list_devices(devices.size(), devices.data(), &count);
    std::vector<EGLDisplay> displays(count + 1);
    displays[0] = display_of(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    for (EGLint i = 0; i < count; ++i)
        displays[i + 1] = display_of(EGL_PLATFORM_DEVICE_EXT, devices.at(i), nullptr);
    return displays;
}

}  // namespace

Result<std::unique_ptr<EglContext>> EglContext::create() {
    if (!egl_library()) return no_driver(egl_library().error().message);
    for (EGLDisplay display : windowless_displays()) {
        // Displays are shared by the whole process, so they are never terminated.
        if (TILELOOM_EGL(eglInitialize)(display, nullptr, nullptr) != EGL_TRUE) continue;
        TILELOOM_EGL(eglBindAPI)(EGL_OPENGL_ES_API);
        constexpr std::array<EGLint, 3> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
        EGLContext handle = TILELOOM_EGL(eglCreateContext)(display, EGL_NO_CONFIG_KHR,
                                                           EGL_NO_CONTEXT, version.data());
        if (handle == EGL_NO_CONTEXT) continue;
        std::unique_ptr<EglContext> context(new EglContext(display, handle));
        const Status entered = context->enter();
        if (entered) return context;
        if (entered.error().code == ErrorCode::invalid_input) return entered.error();
    }
    return no_driver("EGL found no driver that draws without a window");
}

EglContext::~EglContext() {
    if (TILELOOM_EGL(eglGetCurrentContext)() == context_) leave();
    TILELOOM_EGL(eglDestroyContext)(display_, context_);
}

void* EglContext::find_function(const char* name) {
    return reinterpret_cast<void*>(TILELOOM_EGL(eglGetProcAddress)(name));
}

Status EglContext::enter() const {
    if (TILELOOM_EGL(eglMakeCurrent)(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) ==
        EGL_TRUE)
        return {};
    if (TILELOOM_EGL(eglGetError)() == EGL_BAD_ACCESS) return thread_is_taken();
    return Error(ErrorCode::io, "the OpenGL context was lost");
}

void EglContext::leave() const {
    TILELOOM_EGL(eglMakeCurrent)(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

#undef TILELOOM_EGL

}  // namespace tileloom::gpu::gl
