#pragma once

#include <SDL.h>

#include <filesystem>
#include <memory>

#include <tileloom/gpu/renderer.hpp>

namespace tileloom::viewer {

/// An SDL window with an OpenGL ES 3 context and ImGui.
class Window {
public:
    static Result<std::unique_ptr<Window>> open();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    Size size() const;
    void set_title(const std::string& title);

    void begin_frame();
    /// Draws the list, and then what ImGui was given since `begin_frame`.
    Status draw(const MeshList& list, Color background);
    /// Of what was drawn, before `present`.
    Status save_picture(const std::filesystem::path& path) const;
    void present();

private:
    Window() = default;

    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
    std::unique_ptr<Renderer> renderer_;
    std::string title_;
};

}  // namespace tileloom::viewer
