#include <array>

#include "gl/objects.hpp"
#include "shaders/tiles.frag.hpp"
#include "shaders/tiles.vert.hpp"

namespace tileloom::gpu::gl {

Result<Program> Program::link(const Functions& gl, bool plain) {
    Object program(gl.CreateProgram(), gl.DeleteProgram);
    std::string log;
    const auto note = [&](auto get_log, GLuint object) {
        std::array<char, 1024> text{};
        get_log(object, text.size(), nullptr, text.data());
        log += text.data();
    };
    for (const auto& [kind, body] :
         {std::pair{GL_VERTEX_SHADER, tiles_vert}, {GL_FRAGMENT_SHADER, tiles_frag}}) {
        const std::array parts{"#version 300 es\n#define PLAIN ", plain ? "true\n" : "false\n",
                               body};
        const GLuint shader = gl.CreateShader(kind);
        gl.ShaderSource(shader, parts.size(), parts.data(), nullptr);
        gl.CompileShader(shader);
        note(gl.GetShaderInfoLog, shader);
        gl.AttachShader(*program, shader);
        gl.DeleteShader(shader);
    }
    gl.LinkProgram(*program);
    GLint linked = 0;
    gl.GetProgramiv(*program, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        note(gl.GetProgramInfoLog, *program);
        return Error(ErrorCode::io, "the OpenGL driver refused the shaders: " + log,
                     "ask for an OpenGL ES 3.0 context");
    }
    gl.UseProgram(*program);
    gl.Uniform1i(gl.GetUniformLocation(*program, "image"), image_unit);
    gl.Uniform1i(gl.GetUniformLocation(*program, "frames"), frames_unit);
    gl.Uniform1i(gl.GetUniformLocation(*program, "backdrop"), backdrop_unit);
    const GLint call = gl.GetUniformLocation(*program, "call");
    return Program{std::move(program), call};
}

}  // namespace tileloom::gpu::gl
