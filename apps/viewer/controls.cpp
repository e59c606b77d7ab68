#include "controls.hpp"

#include <imgui.h>

#include <cmath>

namespace tileloom::viewer {

void Controls::take(const SDL_Event& event) {
    const ImGuiIO& panels = ImGui::GetIO();
    switch (event.type) {
        case SDL_QUIT: quit(); break;
        case SDL_KEYDOWN:
            if (!panels.WantTextInput && event.key.repeat == 0) press_key(event.key.keysym);
            break;
        case SDL_MOUSEWHEEL:
            if (!panels.WantCaptureMouse)
                viewer_.zoom_by(std::exp2(event.wheel.preciseY / 4), viewer_.cursor);
            break;
        case SDL_MOUSEBUTTONDOWN:
            if (!panels.WantCaptureMouse && event.button.x >= Viewer::panel_width)
                press_button(event.button);
            break;
        case SDL_MOUSEBUTTONUP:
            if (std::exchange(drag_, Drag::none) == Drag::painting && viewer_.workspace)
                viewer_.workspace->painter.end();
            break;
        case SDL_MOUSEMOTION: {
            const Vec2 from =
                std::exchange(viewer_.cursor, to_vec2(Point{event.motion.x, event.motion.y}));
            if (drag_ == Drag::panning) viewer_.pan_by(viewer_.cursor - from);
            if (drag_ == Drag::painting) viewer_.continue_stroke();
            break;
        }
        default: break;
    }
}

bool Controls::pan_with_keys(double seconds) {
    constexpr double pixels_a_second = 900;
    if (ImGui::GetIO().WantTextInput) return false;
    const Uint8* held = SDL_GetKeyboardState(nullptr);
    const Point way{held[SDL_SCANCODE_LEFT] - held[SDL_SCANCODE_RIGHT],
                    held[SDL_SCANCODE_UP] - held[SDL_SCANCODE_DOWN]};
    viewer_.pan_by(to_vec2(way) * (pixels_a_second * seconds));
    return way != Point{};
}

void Controls::press_button(const SDL_MouseButtonEvent& button) {
    viewer_.cursor = to_vec2(Point{button.x, button.y});
    drag_ =
        viewer_.is_painting && button.button != SDL_BUTTON_MIDDLE ? Drag::painting : Drag::panning;
    if (drag_ != Drag::painting) return;
    was_warned_ = false;
    viewer_.begin_stroke(button.button == SDL_BUTTON_RIGHT);
}

void Controls::press_key(SDL_Keysym key) {
    if ((key.mod & (KMOD_CTRL | KMOD_GUI)) != 0) {
        press_with_control(key);
        return;
    }
    const auto flip = [](bool& flag) { flag = !flag; };
    const Vec2 middle = to_vec2(viewer_.camera.viewport) * 0.5;
    switch (key.sym) {
        case SDLK_1: flip(viewer_.overlay_choice.collision); break;
        case SDLK_2: flip(viewer_.overlay_choice.walkability); break;
        case SDLK_3: flip(viewer_.overlay_choice.entities); break;
        case SDLK_4: flip(viewer_.overlay_choice.chunks); break;
        case SDLK_p: flip(viewer_.is_painting); break;
        case SDLK_i: viewer_.pick_tile(); break;
        case SDLK_r: viewer_.reroll(); break;
        case SDLK_f: viewer_.fit(); break;
        case SDLK_PLUS:
        case SDLK_EQUALS: viewer_.zoom_by(2, middle); break;
        case SDLK_MINUS: viewer_.zoom_by(0.5, middle); break;
        case SDLK_F12: wants_picture = true; break;
        default: break;
    }
}

void Controls::press_with_control(SDL_Keysym key) {
    if (key.sym == SDLK_q) quit();
    if (key.sym == SDLK_s) viewer_.save();
    if (!viewer_.workspace || (key.sym != SDLK_z && key.sym != SDLK_y)) return;
    Painter& painter = viewer_.workspace->painter;
    viewer_.report(key.sym == SDLK_y || (key.mod & KMOD_SHIFT) != 0 ? painter.redo()
                                                                    : painter.undo());
}

void Controls::quit() {
    wants_to_quit = !viewer_.has_unsaved_changes() || std::exchange(was_warned_, true);
    if (!wants_to_quit) viewer_.say("Your painting is not saved. Close again to lose it.");
}

}  // namespace tileloom::viewer
