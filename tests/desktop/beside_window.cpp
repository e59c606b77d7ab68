// A game that draws offscreen while it has a window, whose context SDL makes with GLX.
// Prints what each attempt came to.
#include <GLES3/gl3.h>
#include <SDL.h>

#include <iostream>

#include <tileloom/gpu/renderer.hpp>

namespace {

template <typename Outcome>
void tell(const Outcome& outcome) {
    std::cout << (outcome ? "done" : outcome.error().message) << '\n';
}

}  // namespace

int main() {
    using namespace tileloom;
    auto early = OffscreenRenderer::create(Backend::gl);
    if (!early || SDL_Init(SDL_INIT_VIDEO) != 0) return 1;
    SDL_Window* window = SDL_CreateWindow("", 0, 0, 8, 8, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    if (context == nullptr) return 1;
    const auto bind =
        reinterpret_cast<decltype(&glBindTexture)>(SDL_GL_GetProcAddress("glBindTexture"));
    const auto exists =
        reinterpret_cast<decltype(&glIsTexture)>(SDL_GL_GetProcAddress("glIsTexture"));
    constexpr GLuint texture = 1;  // Every context starts its names there.
    bind(GL_TEXTURE_2D, texture);

    const MeshList nothing{.size = {4, 4}};
    tell(OffscreenRenderer::create(Backend::gl));
    tell((*early)->render(nothing));
    SDL_GL_MakeCurrent(window, nullptr);
    tell((*early)->render(nothing));
    SDL_GL_MakeCurrent(window, context);
    early->reset();
    std::cout << "the game's texture is " << (exists(texture) != 0 ? "there" : "gone") << '\n';
    SDL_Quit();
}
