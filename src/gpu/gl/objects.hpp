#pragma once

#include <functional>
#include <utility>

#include "gl/functions.hpp"

namespace tileloom::gpu::gl {

/// Owns a buffer, a texture, a vertex array, a framebuffer or a program.
class Object {
public:
    using Make = decltype(&glGenBuffers);
    using Free = decltype(&glDeleteBuffers);

    Object(Make make, Free free) : free_([free](GLuint name) { free(1, &name); }) {
        make(1, &name_);
    }
    Object(GLuint program, decltype(&glDeleteProgram) free) : free_(free), name_(program) {}
    Object(Object&& other) noexcept
        : free_(std::move(other.free_)), name_(std::exchange(other.name_, 0)) {}
    ~Object() {
        if (name_ != 0) free_(name_);
    }

    GLuint operator*() const { return name_; }

private:
    std::function<void(GLuint)> free_;
    GLuint name_ = 0;
};

struct TexelFormat {
    GLint stored;
    GLenum channels;
    GLenum type;
};

inline constexpr TexelFormat bytes_format{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};

/// Leaves it bound to the active unit. `texels` may be null.
inline void fill_texture(const Functions& gl, const Object& texture, Size size, TexelFormat format,
                         const void* texels) {
    gl.BindTexture(GL_TEXTURE_2D, *texture);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.TexImage2D(GL_TEXTURE_2D, 0, format.stored, size.width, size.height, 0, format.channels,
                  format.type, texels);
}

/// A texture that can be drawn to.
class Surface {
public:
    Surface(const Functions& gl, TexelFormat format)
        : gl_(gl),
          format_(format),
          texture_(gl.GenTextures, gl.DeleteTextures),
          framebuffer_(gl.GenFramebuffers, gl.DeleteFramebuffers) {}

    /// Binds its texture to the active unit, and its framebuffer to `target`.
    void bind(GLenum target, Size size) {
        gl_.BindFramebuffer(target, *framebuffer_);
        gl_.BindTexture(GL_TEXTURE_2D, *texture_);
        if (std::exchange(size_, size) == size) return;
        fill_texture(gl_, texture_, size, format_, nullptr);
        gl_.FramebufferTexture2D(target, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, *texture_, 0);
    }

private:
    const Functions& gl_;
    TexelFormat format_;
    Object texture_;
    Object framebuffer_;
    Size size_;
};

enum Unit : std::uint8_t { image_unit, frames_unit, backdrop_unit };

/// The shaders, linked for plain calls or for all.
struct Program {
    static Result<Program> link(const Functions& gl, bool plain);

    Object object;
    GLint uniforms = 0;  ///< Where a call's `Uniforms` go.
};

}  // namespace tileloom::gpu::gl
