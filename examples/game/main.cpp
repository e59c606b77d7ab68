// A small game on Tileloom's public API. Arrows or WASD walk, Space digs, and Escape saves and
// quits. Usage: game [SAVE_FOLDER]
#include <GLES3/gl3.h>
#include <SDL.h>
#include <tbb/task_arena.h>

#include <iostream>

#include <tileloom/gpu/renderer.hpp>

#include "game.hpp"

namespace {

using namespace tileloom;

Point held_way() {
    const Uint8* held = SDL_GetKeyboardState(nullptr);
    const auto either = [&](SDL_Scancode a, SDL_Scancode b) {
        return held[a] != 0 || held[b] != 0 ? 1 : 0;
    };
    return {either(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - either(SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
            either(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - either(SDL_SCANCODE_UP, SDL_SCANCODE_W)};
}

Status run_frame(game::Game& game, SDL_Window* window, Renderer& renderer, double seconds) {
    Size screen;
    SDL_GL_GetDrawableSize(window, &screen.width, &screen.height);
    if (Status stepped = game.step(held_way(), seconds, screen); !stepped) return stepped;
    glViewport(0, 0, screen.width, screen.height);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    Status drawn = renderer.draw(game.draw());
    SDL_GL_SwapWindow(window);
    return drawn;
}

Status play(SDL_Window* window, const char* save) {
    tbb::task_arena workers;
    const auto started = game::Game::start(
        GAME_RECIPE, save, [&](std::function<void()> task) { workers.enqueue(std::move(task)); });
    const auto renderer =
        started ? create_renderer(GlContext{SDL_GL_GetProcAddress}) : started.error();
    if (!renderer) return renderer.error();
    game::Game& game = **started;
    for (const Diagnostic& warning : game.warnings()) std::cerr << to_string(warning) << '\n';

    Status status;
    long long coins = -1;
    for (Uint64 last = SDL_GetTicks64(); status;) {
        for (SDL_Event event; status && SDL_PollEvent(&event) != 0;) {
            const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : 0;
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return game.save();
            if (key == SDLK_SPACE) status = game.dig();
        }
        const Uint64 before = std::exchange(last, SDL_GetTicks64());
        if (status)
            status = run_frame(game, window, **renderer,
                               std::min(static_cast<double>(last - before) / 1000, 0.1));
        if (!status || !game.is_ready() ||
            std::exchange(coins, game.progress().coins) == game.progress().coins)
            continue;
        SDL_SetWindowTitle(window,
                           (std::to_string(coins) + " coins - arrows walk, Space digs").c_str());
        status = game.save();
    }
    return status;
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only out of memory
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_Window* window =
        SDL_CreateWindow("Tileloom", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext context = window != nullptr ? SDL_GL_CreateContext(window) : nullptr;
    if (context != nullptr) SDL_GL_SetSwapInterval(1);
    const Status status = context != nullptr ? play(window, argc > 1 ? argv[1] : "game-save")
                                             : Error(ErrorCode::io, SDL_GetError());
    if (!status) std::cerr << to_string(status.error()) << '\n';
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return status ? 0 : 1;
}
