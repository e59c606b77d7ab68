#include "window.hpp"

#include <GLES3/gl3.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <imgui.h>

#include <tileloom/formats/images.hpp>

namespace tileloom::viewer {

Result<std::unique_ptr<Window>> Window::open() {
    const auto failure = [] {
        return Error(ErrorCode::io, std::string("cannot open a window: ") + SDL_GetError(),
                     "without a display, have render or generate write a picture");
    };
    std::unique_ptr<Window> made(new Window);
    // SDL would otherwise fall back on a window that nobody can see.
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11,wayland,windows,cocoa", SDL_HINT_DEFAULT);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return failure();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    made->window_ = SDL_CreateWindow("Tileloom", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                     1280, 800, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (made->window_ != nullptr) made->context_ = SDL_GL_CreateContext(made->window_);
    if (made->context_ == nullptr) return failure();
    SDL_SetWindowMinimumSize(made->window_, 480, 320);
    SDL_GL_SetSwapInterval(1);
    auto renderer = create_renderer(GlContext{SDL_GL_GetProcAddress});
    if (!renderer) return renderer.error();
    made->renderer_ = *std::move(renderer);

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplSDL2_InitForOpenGL(made->window_, made->context_);
    if (!ImGui_ImplOpenGL3_Init("#version 300 es")) {
        made->renderer_.reset();
        return Error(ErrorCode::io, "ImGui cannot load OpenGL");
    }
    return made;
}

Window::~Window() {
    if (renderer_) {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
        renderer_.reset();
    }
    if (context_ != nullptr) SDL_GL_DeleteContext(context_);
    if (window_ != nullptr) SDL_DestroyWindow(window_);
    SDL_Quit();
}

Size Window::size() const {
    Size pixels;
    SDL_GL_GetDrawableSize(window_, &pixels.width, &pixels.height);
    return pixels;
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) SDL_SetWindowTitle(window_, title.c_str());
}

void Window::begin_frame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame(window_);
    ImGui::NewFrame();
}

Status Window::draw(const MeshList& list, Color background) {
    const auto share = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    glViewport(0, 0, size().width, size().height);
    glClearColor(share(background.r), share(background.g), share(background.b), 1);
    glClear(GL_COLOR_BUFFER_BIT);
    Status drawn = renderer_->draw(list);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    return drawn;
}

Status Window::save_picture(const std::filesystem::path& path) const {
    Image picture(size());
    for (std::int32_t y = 0; y < picture.size().height; ++y)
        glReadPixels(0, picture.size().height - 1 - y, picture.size().width, 1, GL_RGBA,
                     GL_UNSIGNED_BYTE, picture.row(y).data());
    OutputFiles files;
    const auto sink = files.open(path);
    const Status written = sink ? write_png(picture, *sink) : sink.error();
    return written ? files.commit() : written;
}

void Window::present() {
    SDL_GL_SwapWindow(window_);
}

}  // namespace tileloom::viewer
