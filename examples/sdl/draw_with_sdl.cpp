// Draws a map with SDL_Renderer, as any engine that has sprites could. Arrows pan.
// Usage: draw_with_sdl MAP [FIRST_FRAME.bmp]
#include <SDL.h>

#include <array>
#include <cmath>
#include <iostream>
#include <map>

#include <tileloom/formats/map_file.hpp>
#include <tileloom/render/map_nodes.hpp>

namespace {

using namespace tileloom;

constexpr Size screen{800, 600};

class SdlPainter {
public:
    explicit SdlPainter(SDL_Renderer* renderer) : renderer_(renderer) {}

    void draw(const DrawList& list) {
        for (const DrawBatch& batch : list.batches) {
            corners_.clear();
            for (const Quad& quad : list.quads_of(batch)) {
                if (batch.fill) {
                    add_repeats(batch, quad);
                } else {
                    add(batch, quad);
                }
            }
            const Rect clip = enclosing_rect(batch.fill.value_or(list.view));
            const SDL_Rect sdl_clip{clip.x, clip.y, clip.width, clip.height};
            SDL_RenderSetClipRect(renderer_, &sdl_clip);
            SDL_RenderGeometry(renderer_, texture_of(batch), corners_.data(),
                               static_cast<int>(corners_.size()), nullptr, 0);
        }
    }

private:
    SDL_Texture* texture_of(const DrawBatch& batch) {
        SDL_Texture*& texture = textures_[batch.texture()];
        if (texture != nullptr) return texture;
        const Image& image = *batch.image->pixels;
        texture = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                    image.size().width, image.size().height);
        SDL_UpdateTexture(texture, nullptr, image.cells().data(), image.size().width * 4);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
        return texture;
    }

    void add(const DrawBatch& batch, const Quad& quad) {
        const auto point = [](Vec2 v) {
            return SDL_FPoint{static_cast<float>(v.x), static_cast<float>(v.y)};
        };
        const SDL_Color color{batch.tint.r, batch.tint.g, batch.tint.b,
                              static_cast<Uint8>(batch.tint.a * batch.alpha() / 255)};
        for (const Vec2 unit :
             std::array<Vec2, 6>{{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}}) {
            const Vec2 texel = unit * to_vec2(quad.source.size());
            corners_.push_back({point(quad.transform.apply(texel)), color,
                                point((to_vec2(quad.source.origin()) + texel) /
                                      to_vec2(batch.image->pixels->size()))});
        }
    }

    void add_repeats(const DrawBatch& batch, const Quad& quad) {
        const Vec2 period = quad.transform.apply_to_vector(to_vec2(quad.source.size()));
        const Rect repeats = enclosing_rect(Box::at(
            (batch.fill->origin() - quad.transform.origin) / period, batch.fill->size() / period));
        for (Point at = repeats.origin(); at.y < repeats.bottom(); ++at.y) {
            for (at.x = repeats.x; at.x < repeats.right(); ++at.x)
                add(batch,
                    {quad.source, quad.transform.then(Affine::translation(to_vec2(at) * period))});
        }
    }

    SDL_Renderer* renderer_;  ///< It frees the textures.
    std::map<TextureId, SDL_Texture*> textures_;
    std::vector<SDL_Vertex> corners_;
};

bool save_frame(SDL_Renderer* renderer, const char* path) {
    SDL_Surface* picture =
        SDL_CreateRGBSurfaceWithFormat(0, screen.width, screen.height, 24, SDL_PIXELFORMAT_BGR24);
    SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_BGR24, picture->pixels, picture->pitch);
    const bool saved = SDL_SaveBMP(picture, path) == 0;
    SDL_FreeSurface(picture);
    return saved;
}

bool show(const Map& map, SDL_Renderer* renderer, const char* picture) {
    MapNode node(map);
    Scene scene;
    scene.add(node);
    SdlPainter painter(renderer);
    Camera camera{to_vec2(screen) * 0.5, 1, screen};
    while (!SDL_QuitRequested()) {
        const Uint8* held = SDL_GetKeyboardState(nullptr);
        camera.center =
            camera.center + to_vec2(Point{held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT],
                                          held[SDL_SCANCODE_DOWN] - held[SDL_SCANCODE_UP]}) *
                                8;
        SDL_RenderClear(renderer);
        painter.draw(to_draw_list(scene.draw(camera, picture != nullptr ? 0 : SDL_GetTicks())));
        if (picture != nullptr) return save_frame(renderer, picture);
        SDL_RenderPresent(renderer);
    }
    return true;
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only out of memory
    const auto map = argc > 1 ? load_map(argv[1]) : Error(ErrorCode::invalid_input, "name a map");
    if (!map) {
        std::cerr << to_string(map.error()) << '\n';
        return 1;
    }
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window* window = SDL_CreateWindow(argv[1], SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          screen.width, screen.height, 0);
    SDL_Renderer* renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    const bool shown = renderer != nullptr && show(*map, renderer, argc > 2 ? argv[2] : nullptr);
    if (!shown) std::cerr << SDL_GetError() << '\n';
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return shown ? 0 : 1;
}
