#include "gl/program.hpp"

#include "shaders/tiles.frag.hpp"
#include "shaders/tiles.vert.hpp"

namespace tileloom::gpu::gl {

Result<Program> Program::link(const Functions& gl, bool plain) {
    Program program(gl);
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
        gl.AttachShader(program.name_, shader);
        gl.DeleteShader(shader);
    }
    gl.LinkProgram(program.name_);
    GLint linked = 0;
    gl.GetProgramiv(program.name_, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        note(gl.GetProgramInfoLog, program.name_);
        return Error(ErrorCode::io, "the OpenGL driver refused the shaders: " + log,
                     "ask for an OpenGL ES 3.0 context");
    }
    gl.UseProgram(program.name_);
    gl.Uniform1i(gl.GetUniformLocation(program.name_, "image"), image_unit);
    gl.Uniform1i(gl.GetUniformLocation(program.name_, "frames"), frames_unit);
    gl.Uniform1i(gl.GetUniformLocation(program.name_, "backdrop"), backdrop_unit);
    program.call_ = gl.GetUniformLocation(program.name_, "call");
    return program;
}

}  // namespace tileloom::gpu::gl
