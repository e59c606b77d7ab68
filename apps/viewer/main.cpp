#include <backends/imgui_impl_sdl.h>

#include <chrono>
#include <cstdio>
#include <exception>

#include <fmt/core.h>

#include "controls.hpp"
#include "panels.hpp"
#include "window.hpp"

namespace tileloom::viewer {
namespace {

constexpr Color usual_background{32, 33, 38, 255};

void save_screenshot(Viewer& viewer, const Window& window) {
    std::string name = "screenshot-1.png";
    for (int number = 2; std::filesystem::exists(name); ++number)
        name = fmt::format("screenshot-{}.png", number);
    const Status saved = window.save_picture(name);
    viewer.say(saved ? "Saved " + name + "." : to_string(saved.error()));
}

/// Returns whether anything in it moves by itself.
bool draw_frame(Viewer& viewer, Window& window, double milliseconds) {
    viewer.camera.viewport = window.size();
    viewer.update();
    window.set_title(fmt::format("{}{} - Tileloom", viewer.has_unsaved_changes() ? "*" : "",
                                 to_utf8(viewer.request.arguments.input)));
    const MeshList nothing{window.size()};
    const MeshList& frame =
        viewer.workspace ? viewer.workspace->scene.draw(viewer.camera, milliseconds) : nothing;
    window.begin_frame();
    if (viewer.overlays) viewer.overlays->draw_lines(viewer.overlay_choice, viewer.camera);
    draw_panels(viewer, frame);
    const auto background =
        viewer.workspace ? viewer.workspace->maps().front().background : std::nullopt;
    const Status drawn = window.draw(frame, background.value_or(usual_background));
    if (!drawn && viewer.status != to_string(drawn.error())) viewer.report(drawn);
    return !frame.frames.empty() || viewer.is_busy();
}

void run(Viewer& viewer, Window& window) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    Controls controls(viewer);
    // As in an editor, so that the cursor is over the cell that it paints.
    viewer.camera.parallax = false;
    double seconds = 0;
    // ImGui takes a few frames to settle after an event.
    for (int lively_frames = 1; !controls.wants_to_quit;) {
        SDL_WaitEventTimeout(nullptr, lively_frames > 0 ? 8 : 100);
        for (SDL_Event event; SDL_PollEvent(&event) != 0; lively_frames = 4) {
            ImGui_ImplSDL2_ProcessEvent(&event);
            controls.take(event);
        }
        const double before =
            std::exchange(seconds, std::chrono::duration<double>(Clock::now() - start).count());
        const bool pans = controls.pan_with_keys(std::min(seconds - before, 0.05));
        const bool moves = draw_frame(viewer, window, seconds * 1000) || pans;
        lively_frames = std::max(lively_frames - 1, moves ? 1 : 0);
        if (!viewer.is_busy() && std::exchange(controls.wants_picture, false))
            save_screenshot(viewer, window);
        window.present();
    }
}

cli::Exit view(cli::Arguments arguments) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(arguments.input, ignored)) {
        fmt::print(stderr, "{}: error: there is no such file\n", to_utf8(arguments.input));
        return cli::Exit::bad_input;
    }
    const auto window = Window::open();
    if (!window) {
        fmt::print(stderr, "{}\n", to_string(window.error()));
        return cli::Exit::bad_input;
    }
    Viewer viewer(std::move(arguments));
    run(viewer, **window);
    return cli::Exit::done;
}

}  // namespace
}  // namespace tileloom::viewer

int main(int argc, char** argv) {
    using namespace tileloom;
    try {
        auto arguments = cli::parse_arguments(argc, argv);
        if (!arguments) return static_cast<int>(arguments.error());
        if (arguments->command == cli::Command::view)
            return static_cast<int>(viewer::view(*std::move(arguments)));
        std::fputs("error: start this program with \"tileloom view FILE\"\n", stderr);
        return static_cast<int>(cli::Exit::bad_usage);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return static_cast<int>(cli::Exit::bad_input);
    }
}
