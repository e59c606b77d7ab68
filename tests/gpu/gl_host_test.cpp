#include <tileloom/render/still_scene.hpp>

#include "gl/egl_context.hpp"
#include "gl/objects.hpp"
#include "render/busy_maps.hpp"

namespace tileloom::testing {
namespace {

/// A context that the test owns, as a game would.
class GlHost : public ::testing::Test {
protected:
    static constexpr Size size{16, 16};

    GlHost() { scatter(map, {0, 0, 2, 2}, {add_animated_sheet(map, {8, 8})}); }

    Result<Image> draw_into(gpu::gl::TexelFormat format) const {
        gpu::gl::Surface target(gl, format);
        target.bind(GL_FRAMEBUFFER, size);
        gl.Viewport(0, 0, size.width, size.height);
        gl.Clear(GL_COLOR_BUFFER_BIT);
        if (const Status drawn = renderer->draw(StillScene({&map, 1}).draw({0, 0, 16, 16})); !drawn)
            return drawn.error();
        Image picture(size);
        gl.ReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                      picture.cells().data());
        return picture;
    }

    std::unique_ptr<gpu::gl::EglContext> context = *gpu::gl::EglContext::create();
    gpu::gl::Functions gl = *gpu::gl::Functions::load(gpu::gl::EglContext::find_function);
    std::unique_ptr<Renderer> renderer =
        *create_renderer(GlContext{gpu::gl::EglContext::find_function});
    Map map = endless_map({.cell_size = {8, 8}});
};

TEST_F(GlHost, AnSrgbTargetIsRefused) {
    const auto picture = draw_into({GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE});
    ASSERT_FALSE(picture);
    EXPECT_NE(picture.error().message.find("sRGB"), std::string::npos);
    EXPECT_EQ(gl.GetError(), GL_NO_ERROR);
}

TEST_F(GlHost, SwitchesThatTheGameLeftOnHideNothing) {
    gl.Enable(GL_RASTERIZER_DISCARD);
    gl.Enable(GL_CULL_FACE);
    const Image picture = *draw_into(gpu::gl::bytes_format);
    EXPECT_EQ(std::ranges::count(picture.cells(), 255, &Color::a), size.area());
}

}  // namespace
}  // namespace tileloom::testing
