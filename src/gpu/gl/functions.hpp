#pragma once

#include <GLES3/gl3.h>

#include <tileloom/gpu/renderer.hpp>

// Only what both OpenGL ES 3.0 and WebGL 2 have.
// clang-format off
#define TILELOOM_GL_FUNCTIONS(X)                                                                   \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindSampler)               \
    X(BindTexture) X(BindVertexArray) X(BlendEquation) X(BlendFunc) X(BlitFramebuffer)             \
    X(BufferData) X(CheckFramebufferStatus) X(Clear) X(ClearColor) X(CompileShader)                \
    X(CreateProgram) X(CreateShader) X(DeleteBuffers) X(DeleteFramebuffers) X(DeleteProgram)       \
    X(DeleteShader) X(DeleteTextures) X(DeleteVertexArrays) X(Disable) X(DrawArraysInstanced)      \
    X(Enable) X(EnableVertexAttribArray) X(FramebufferTexture2D) X(GenBuffers) X(GenFramebuffers)  \
    X(GenTextures) X(GenVertexArrays) X(GetError) X(GetFramebufferAttachmentParameteriv)           \
    X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) X(GetString)           \
    X(GetUniformLocation) X(LinkProgram) X(PixelStorei) X(ReadPixels) X(ShaderSource)              \
    X(TexImage2D) X(TexParameteri) X(Uniform1i) X(Uniform4fv) X(UseProgram)                        \
    X(VertexAttribDivisor) X(VertexAttribIPointer) X(VertexAttribPointer) X(Viewport)
// clang-format on

namespace tileloom::gpu::gl {

/// The functions of one context. Going through these keeps the library from linking to a driver.
struct Functions {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a name, and no expression.
#define TILELOOM_DECLARE(name) decltype(&gl##name) name = nullptr;
    TILELOOM_GL_FUNCTIONS(TILELOOM_DECLARE)
#undef TILELOOM_DECLARE

    static Result<Functions> load(FunctionFinder find);

    GLint integer(GLenum name) const {
        GLint value = 0;
        GetIntegerv(name, &value);
        return value;
    }
    /// Empty without a current context.
    std::string text(GLenum name) const;
};

}  // namespace tileloom::gpu::gl
