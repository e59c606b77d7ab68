#include <benchmark/benchmark.h>

#include <chrono>

#include <tileloom/core/random.hpp>
#include <tileloom/gpu/renderer.hpp>
#include <tileloom/render/map_nodes.hpp>

#include "gl/egl_context.hpp"
#include "gl/objects.hpp"

namespace tileloom::drawing_bench {
namespace {

constexpr Size screen{1920, 1080};
constexpr int frames = 60;

/// A full layer and one that is a quarter full, of 16-pixel tiles from one sheet.
Map map_of(std::int32_t side) {
    Map map = *Map::create({{side, side}});
    const ImageSource sheet{
        .size = {256, 256},
        .pixels = std::make_shared<const Image>(Size{256, 256}, Color{90, 160, 60, 255})};
    static_cast<void>(map.add_tileset(*Tileset::create({.sheet = sheet, .tile_size = {16, 16}})));
    Random random(1);
    std::vector<Tile> row(side);
    for (const std::uint32_t one_in : {1, 4}) {
        TileLayer& layer = *(*map.add_tile_layer({}))->tiles();
        for (std::int32_t y = 0; y < side; ++y) {
            for (Tile& tile : row)
                tile = random.below(one_in) == 0 ? *Tile::pack(random.below(256)) : Tile{};
            static_cast<void>(layer.write({0, y, side, 1}, row));
        }
    }
    return map;
}

/// Mesa's software driver works on the calling thread, so a driver that does nothing measures ours.
void* find_idle_function(const char* name) {
    static const auto skip = +[](GLenum, GLint, GLsizei, GLsizei) {};
    return std::string_view(name) == "glDrawArraysInstanced"
               ? reinterpret_cast<void*>(skip)
               : gpu::gl::EglContext::find_function(name);
}

/// What a sprite batch does: every visible tile is placed and sent again in each frame.
MeshList as_sprites(const Map& map, const Camera& camera) {
    const DrawList list = build_draw_list(map, camera.view());
    MeshList sprites{camera.viewport};
    const auto pair = [](Vec2 v) {
        return Instance::Pair{static_cast<float>(v.x), static_cast<float>(v.y)};
    };
    for (const DrawBatch& batch : list.batches) {
        auto mesh = std::make_shared<Mesh>();
        mesh->reserve(batch.quad_count);
        for (const auto& [source, placement] : list.quads_of(batch))
            mesh->push_back({pair(placement.origin - list.view.origin()),
                             pair(placement.x_axis * source.width),
                             pair(placement.y_axis * source.height), source});
        sprites.calls.push_back(
            {batch, std::move(mesh), 0, static_cast<std::uint32_t>(batch.quad_count)});
    }
    return sprites;
}

struct Shown {
    explicit Shown(std::int32_t side) : map(map_of(side)), node(map) { scene.add(node); }

    Map map;
    MapNode node;
    Scene scene;
};

/// A frame's mean, in microseconds on the clock, while the camera pans. The first is left out.
template <typename Draw>
double time_frames(Camera camera, Draw draw, int count = frames) {
    draw(camera);
    const auto start = std::chrono::steady_clock::now();
    for (int frame = 0; frame < count; ++frame) {
        camera.center.x += (frame < count / 2 ? 3 : -3) / camera.zoom;
        draw(camera);
    }
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
               .count() /
           count;
}

void drawing(benchmark::State& state) {
    const auto context = gpu::gl::EglContext::create();
    if (!context) {
        state.SkipWithError(context.error().message.c_str());
        return;
    }
    const auto gl = *gpu::gl::Functions::load(gpu::gl::EglContext::find_function);
    const auto finish =
        reinterpret_cast<decltype(&glFinish)>(gpu::gl::EglContext::find_function("glFinish"));
    gpu::gl::Surface target(gl, gpu::gl::bytes_format);
    target.bind(GL_FRAMEBUFFER, screen);
    gl.Viewport(0, 0, screen.width, screen.height);
    state.SetLabel(gl.text(GL_RENDERER));
    const auto idle = *create_renderer(GlContext{find_idle_function});
    const auto real = *create_renderer(GlContext{gpu::gl::EglContext::find_function});

    Shown small(256);
    Shown large(4096);
    const Camera near{{2048, 2048}, 1, screen};
    const Camera far{{32768, 32768}, 1080.0 / 65536, screen};
    const auto submit = [&](Shown& shown) {
        return
            [&](const Camera& camera) { static_cast<void>(idle->draw(shown.scene.draw(camera))); };
    };
    const auto complete = [&](const Camera& camera) {
        static_cast<void>(real->draw(large.scene.draw(camera)));
        finish();
    };
    const auto start = std::chrono::steady_clock::now();
    submit(large)(far);
    const std::chrono::duration<double, std::milli> first_far =
        std::chrono::steady_clock::now() - start;
    time_frames(near, submit(small), 10 * frames);
    time_frames(near, submit(large), 10 * frames);

    std::map<std::string, double> sums;
    while (state.KeepRunning()) {
        sums["cpu_256_us"] += time_frames(near, submit(small), 10 * frames);
        sums["cpu_4096_us"] += time_frames(near, submit(large), 10 * frames);
        sums["cpu_sprites_us"] += time_frames(near, [&](const Camera& camera) {
            static_cast<void>(idle->draw(as_sprites(large.map, camera)));
        });
        sums["cpu_far_us"] += time_frames(far, submit(large));
        sums["whole_frame_us"] += time_frames(near, complete, 6);
        sums["whole_far_us"] += time_frames(far, complete, 6);
    }
    for (const auto& [name, sum] : sums)
        state.counters[name] = {sum, benchmark::Counter::kAvgIterations};
    state.counters["first_far_ms"] = first_far.count();
    state.counters["calls"] = static_cast<double>(large.scene.draw(near).calls.size());
}

BENCHMARK(drawing)->Iterations(5)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tileloom::drawing_bench
