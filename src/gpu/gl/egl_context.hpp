#pragma once

#include <memory>

#include <tileloom/gpu/renderer.hpp>

namespace tileloom::gpu::gl {

/// An OpenGL ES 3 context with no window, which needs no display server.
class EglContext {
public:
    /// It starts out current on this thread.
    static Result<std::unique_ptr<EglContext>> create();
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;
    ~EglContext();

    /// A `FunctionFinder`.
    static void* find_function(const char* name);

    /// It can be current on one thread at a time.
    Status enter() const;
    void leave() const;

private:
    EglContext(void* display, void* context) : display_(display), context_(context) {}

    void* display_;
    void* context_;
};

}  // namespace tileloom::gpu::gl
