#include <algorithm>
#include <cstddef>

#include "back_ends.hpp"
#include "gl/objects.hpp"
#include "steps.hpp"
#include "uploads.hpp"

namespace tileloom::gpu::gl {
namespace {

constexpr std::int32_t frames_a_row = 1024;

class GlRenderer final : public Renderer {
public:
    GlRenderer(const Functions& functions, Program plain, Program general)
        : gl_(functions),
          plain_(std::move(plain)),
          general_(std::move(general)),
          max_side_(gl_.integer(GL_MAX_TEXTURE_SIZE)),
          layout_(gl_.GenVertexArrays, gl_.DeleteVertexArrays),
          frames_(gl_.GenTextures, gl_.DeleteTextures),
          backdrop_(gl_, bytes_format) {
        gl_.BindVertexArray(*layout_);
        for (GLuint attribute = 0; attribute < 4; ++attribute) {
            gl_.EnableVertexAttribArray(attribute);
            gl_.VertexAttribDivisor(attribute, 1);
        }
        gl_.BindVertexArray(0);
    }

    Status draw(const MeshList& list) override {
        stats_.uploads_freed += meshes_.free_expired() + textures_.free_expired();
        if (Status usable = check_images(list, max_side_); !usable) return usable;
        const std::vector<Step> steps = steps_of(list);
        if (Status usable = check_target(reads_target(steps)); !usable) return usable;
        set_state();
        send_frames(list.frames);
        for (const Step& step : steps) {
            if (step.backdrop && !step.backdrop->empty()) copy_backdrop(*step.backdrop);
            draw_step(step, list.size);
        }
        gl_.BlendEquation(GL_FUNC_ADD);
        gl_.BindVertexArray(0);
        return {};
    }

private:
    /// Not of a window, which some drivers call sRGB when it only could be.
    bool is_srgb_framebuffer() const {
        const GLenum attachment = gl_.integer(GL_DRAW_BUFFER0);
        if (gl_.integer(GL_DRAW_FRAMEBUFFER_BINDING) == 0 || attachment == GL_NONE) return false;
        GLint encoding = GL_LINEAR;
        gl_.GetFramebufferAttachmentParameteriv(
            GL_DRAW_FRAMEBUFFER, attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, &encoding);
        return encoding == GL_SRGB;
    }

    Status check_target(bool blends) const {
        if (is_srgb_framebuffer())
            return Error(ErrorCode::invalid_input, "an sRGB target would wash the colours out",
                         "use GL_RGBA8");
        if (blends && gl_.integer(GL_SAMPLE_BUFFERS) > 0 && gl_.integer(GL_ALPHA_BITS) != 8)
            return Error(ErrorCode::invalid_input,
                         "a layer's blend mode cannot read this multisampled target",
                         "give it 8 bits of alpha, or no multisampling");
        return {};
    }

    void set_state() {
        for (const GLenum test :
             {GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE, GL_DITHER, GL_RASTERIZER_DISCARD,
              GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE})
            gl_.Disable(test);
        gl_.Enable(GL_BLEND);
        gl_.BindVertexArray(*layout_);
        gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        gl_.PixelStorei(GL_UNPACK_ALIGNMENT, 4);
        for (const GLenum skip : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS})
            gl_.PixelStorei(skip, 0);
        for (const GLuint unit : {backdrop_unit, frames_unit, image_unit}) {
            gl_.BindSampler(unit, 0);
            gl_.ActiveTexture(GL_TEXTURE0 + unit);
            gl_.BindTexture(GL_TEXTURE_2D, 0);
        }
        bound_image_ = nullptr;
        in_use_ = nullptr;
        blending_.reset();
    }

    void send_frames(const std::vector<Rect>& frames) {
        gl_.ActiveTexture(GL_TEXTURE0 + frames_unit);
        gl_.BindTexture(GL_TEXTURE_2D, *frames_);
        if (sent_frames_ != frames) {
            sent_frames_ = frames;
            const auto count = static_cast<std::int32_t>(frames.size());
            const Size size{std::min(count + 1, frames_a_row), count / frames_a_row + 1};
            std::vector<Rect> padded = frames;
            padded.resize(size.area());
            fill_texture(gl_, frames_, size, {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT}, padded.data());
        }
        gl_.ActiveTexture(GL_TEXTURE0 + image_unit);
    }

    void copy_backdrop(Rect area) {
        std::array<GLint, 4> viewport{};
        gl_.GetIntegerv(GL_VIEWPORT, viewport.data());
        const Size size{viewport[0] + viewport[2], viewport[1] + viewport[3]};
        const GLuint target = gl_.integer(GL_DRAW_FRAMEBUFFER_BINDING);
        gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, target);
        gl_.ActiveTexture(GL_TEXTURE0 + backdrop_unit);
        backdrop_.bind(GL_DRAW_FRAMEBUFFER, size);
        const Point low{viewport[0] + area.x, size.height - area.y - area.height};
        const Point high = low + Point{area.width, area.height};
        gl_.BlitFramebuffer(low.x, low.y, high.x, high.y, low.x, low.y, high.x, high.y,
                            GL_COLOR_BUFFER_BIT, GL_NEAREST);
        gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
        gl_.ActiveTexture(GL_TEXTURE0 + image_unit);
    }

    void bind_image(const std::shared_ptr<const Image>& pixels) {
        if (std::exchange(bound_image_, pixels.get()) == pixels.get()) return;
        gl_.BindTexture(GL_TEXTURE_2D, *textures_.of(pixels, [&](const Image& image) {
            Object texture(gl_.GenTextures, gl_.DeleteTextures);
            fill_texture(gl_, texture, image.size(), bytes_format, image.cells().data());
            ++stats_.textures_uploaded;
            return texture;
        }));
    }

    /// OpenGL ES 3.0 cannot start from another instance than the first, so the pointers move.
    void bind_instances(const Step& step) {
        gl_.BindBuffer(GL_ARRAY_BUFFER, *meshes_.of(step.call->mesh, [&](const Mesh& mesh) {
            Object buffer(gl_.GenBuffers, gl_.DeleteBuffers);
            gl_.BindBuffer(GL_ARRAY_BUFFER, *buffer);
            gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(mesh).size_bytes()),
                           mesh.data(), GL_STATIC_DRAW);
            ++stats_.meshes_uploaded;
            return buffer;
        }));
        const auto at = [&](std::size_t member) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
            return reinterpret_cast<const void*>(step.first * sizeof(Instance) + member);
        };
        gl_.VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Instance),
                                at(offsetof(Instance, corner)));
        gl_.VertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(Instance),
                                at(offsetof(Instance, across)));
        gl_.VertexAttribIPointer(2, 4, GL_INT, sizeof(Instance), at(offsetof(Instance, source)));
        gl_.VertexAttribIPointer(3, 1, GL_UNSIGNED_INT, sizeof(Instance),
                                 at(offsetof(Instance, animation)));
    }

    void draw_step(const Step& step, Size target) {
        bind_image(step.call->image->pixels);
        bind_instances(step);
        if (std::exchange(blending_, step.blending) != step.blending) {
            gl_.BlendEquation(step.blending == Step::Blending::ceiling ? GL_MIN : GL_FUNC_ADD);
            gl_.BlendFunc(GL_ONE,
                          step.blending == Step::Blending::over ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
        }
        const Program* program = step.is_plain() ? &plain_ : &general_;
        if (std::exchange(in_use_, program) != program) gl_.UseProgram(*program->object);
        const Uniforms uniforms = uniforms_of(step, target);
        gl_.Uniform4fv(program->uniforms, static_cast<GLsizei>(uniforms.size() / 4),
                       uniforms.data());
        gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(step.count));
        ++stats_.draw_calls;
        stats_.instances += step.count;
    }

    Functions gl_;
    Program plain_;
    Program general_;
    std::int32_t max_side_;
    Object layout_;
    Object frames_;
    Surface backdrop_;
    Uploads<Mesh, Object> meshes_;
    Uploads<Image, Object> textures_;
    std::optional<std::vector<Rect>> sent_frames_;
    const Image* bound_image_ = nullptr;
    const Program* in_use_ = nullptr;
    std::optional<Step::Blending> blending_;
};

}  // namespace

Result<std::unique_ptr<Renderer>> create_renderer(const GlContext& context) {
    const auto gl = Functions::load(context.find_function);
    if (!gl) return gl.error();
    if (gl->text(GL_VERSION).empty())
        return Error(ErrorCode::invalid_input, "no OpenGL context is current");
    auto plain = Program::link(*gl, true);
    auto general = plain ? Program::link(*gl, false) : plain.error();
    if (!general) return general.error();
    return std::unique_ptr<Renderer>(
        std::make_unique<GlRenderer>(*gl, *std::move(plain), *std::move(general)));
}

}  // namespace tileloom::gpu::gl
