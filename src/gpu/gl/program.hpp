#pragma once

#include <utility>

#include "gl/functions.hpp"
#include "steps.hpp"

namespace tileloom::gpu::gl {

enum Unit : std::uint8_t { image_unit, frames_unit, backdrop_unit };

/// The shaders, linked for plain calls or for all.
class Program {
public:
    static Result<Program> link(const Functions& gl, bool plain);

    Program(Program&& other) noexcept
        : free_(other.free_), name_(std::exchange(other.name_, 0)), call_(other.call_) {}
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    Program& operator=(Program&&) = delete;
    ~Program() { free_(name_); }

    GLuint name() const { return name_; }
    /// It must be in use.
    void set(const Functions& gl, const Uniforms& uniforms) const {
        gl.Uniform4fv(call_, static_cast<GLsizei>(uniforms.size() / 4), uniforms.data());
    }

private:
    explicit Program(const Functions& gl) : free_(gl.DeleteProgram), name_(gl.CreateProgram()) {}

    decltype(&glDeleteProgram) free_;
    GLuint name_;
    GLint call_ = 0;
};

}  // namespace tileloom::gpu::gl
