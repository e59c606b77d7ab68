#pragma once

#include <SDL.h>

#include "viewer.hpp"

namespace tileloom::viewer {

/// Turns the mouse and the keys into the viewer's actions.
class Controls {
public:
    explicit Controls(Viewer& viewer) : viewer_(viewer) {}

    bool wants_to_quit = false;
    bool wants_picture = false;

    void take(const SDL_Event& event);
    /// Returns whether an arrow key is held.
    bool pan_with_keys(double seconds);

private:
    enum class Drag : std::uint8_t { none, panning, painting };

    void press_button(const SDL_MouseButtonEvent& button);
    void press_key(SDL_Keysym key);
    void press_with_control(SDL_Keysym key);
    void quit();

    Viewer& viewer_;
    Drag drag_ = Drag::none;
    bool was_warned_ = false;
};

}  // namespace tileloom::viewer
