#include <algorithm>
#include <tuple>

#include "back_ends.hpp"
#include "gl/egl_context.hpp"
#include "gl/objects.hpp"

namespace tileloom::gpu::gl {
namespace {

class GlOffscreen final : public OffscreenRenderer {
public:
    GlOffscreen(std::unique_ptr<EglContext> context, const Functions& functions,
                std::unique_ptr<Renderer> renderer)
        : context_(std::move(context)),
          gl_(functions),
          adapter_(gl_.text(GL_VERSION) + ", " + gl_.text(GL_RENDERER)),
          renderer_(std::move(renderer)),
          // Eight bits of premultiplied colour would lose the hue where alpha is low.
          target_(std::make_unique<Surface>(gl_, TexelFormat{GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT})) {
        context_->leave();
    }
    /// The members free their objects in whichever context is current. If that is the game's, they
    /// are abandoned: the objects still end with their own context.
    ~GlOffscreen() override {
        if (context_->enter()) return;
        std::ignore = renderer_.release();
        std::ignore = target_.release();
    }

    std::string adapter() const override { return adapter_; }
    const RendererStats& stats() const override { return renderer_->stats(); }

private:
    Result<Image> draw_and_read(const MeshList& list) override {
        if (const Status entered = context_->enter(); !entered) return entered.error();
        const Status drawn = draw(list);
        Result<Image> picture = drawn ? read(list.size) : drawn.error();
        context_->leave();
        return picture;
    }

    Status draw(const MeshList& list) {
        target_->bind(GL_FRAMEBUFFER, list.size);
        if (gl_.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
            return Error(ErrorCode::io, "the OpenGL driver cannot draw in 16-bit floats");
        gl_.Viewport(0, 0, list.size.width, list.size.height);
        gl_.ClearColor(0, 0, 0, 0);
        gl_.Clear(GL_COLOR_BUFFER_BIT);
        return renderer_->draw(list);
    }

    Result<Image> read(Size size) const {
        Grid<std::array<float, 4>> upside_down(size);
        gl_.ReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_FLOAT,
                       upside_down.cells().data());
        if (const GLenum code = gl_.GetError(); code != GL_NO_ERROR)
            return Error(ErrorCode::io, code == GL_OUT_OF_MEMORY
                                            ? "the GPU is out of memory"
                                            : "OpenGL reports error " + std::to_string(code));
        Image picture(size);
        for (std::int32_t y = 0; y < size.height; ++y)
            std::ranges::transform(upside_down.row(size.height - 1 - y), picture.row(y).begin(),
                                   straight_color);
        return picture;
    }

    std::unique_ptr<EglContext> context_;
    Functions gl_;
    std::string adapter_;
    std::unique_ptr<Renderer> renderer_;
    std::unique_ptr<Surface> target_;
};

}  // namespace

Result<std::unique_ptr<OffscreenRenderer>> create_offscreen() {
    auto context = EglContext::create();
    const auto functions = context ? Functions::load(EglContext::find_function) : context.error();
    auto renderer =
        functions ? gl::create_renderer({EglContext::find_function}) : functions.error();
    if (!renderer) return renderer.error();
    return std::unique_ptr<OffscreenRenderer>(
        std::make_unique<GlOffscreen>(*std::move(context), *functions, *std::move(renderer)));
}

}  // namespace tileloom::gpu::gl
