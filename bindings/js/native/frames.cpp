// Plans a frame as the native back ends do, for the renderers in TypeScript to draw.
#include <tileloom/render/map_nodes.hpp>

#include "exports.hpp"
#include "maps.hpp"
#include "steps.hpp"
#include "uploads.hpp"

namespace tileloom::js {

// src/frames.ts reads these two.
struct PlannedStep {
    gpu::Uniforms uniforms;
    std::int32_t mesh_id;
    const Instance* instances;
    std::size_t instance_count;
    std::int32_t image_id;
    const Color* pixels;
    Size image_size;
    std::uint32_t first;
    std::uint32_t count;
    std::int32_t blending;
    std::int32_t is_plain;
    Rect backdrop;
};

struct PlannedFrame {
    const PlannedStep* steps;
    std::size_t step_count;
    const Rect* frames;
    std::size_t frame_count;
    const std::int32_t* freed;
    std::size_t freed_count;
};

struct MapScene {
    explicit MapScene(const Map& map) : node(map) { scene.add(node); }

    Scene scene;
    MapNode node;
};

/// Numbers the meshes and images for one renderer, and tells it when they are gone.
class Planner {
public:
    Status plan(const MeshList& list, std::int32_t max_side) {
        if (Status usable = gpu::check_images(list, max_side); !usable) return usable;
        meshes_.free_expired();
        images_.free_expired();
        freed_ = std::exchange(expired_, {});
        const auto number = [this](const auto& /*source*/) {
            return Ticket(new std::int32_t(++last_id_), [this](const std::int32_t* id) {
                expired_.push_back(*id);
                delete id;
            });
        };
        steps_.clear();
        for (const gpu::Step& step : gpu::steps_of(list)) {
            const MeshCall& call = *step.call;
            const Image& image = *call.image->pixels;
            steps_.push_back({gpu::uniforms_of(step, list.size), *meshes_.of(call.mesh, number),
                              call.mesh->data(), call.mesh->size(),
                              *images_.of(call.image->pixels, number), image.cells().data(),
                              image.size(), step.first, step.count,
                              static_cast<std::int32_t>(step.blending), step.is_plain() ? 1 : 0,
                              step.backdrop.value_or(Rect{})});
        }
        frame_ = {steps_.data(),      steps_.size(), list.frames.data(),
                  list.frames.size(), freed_.data(), freed_.size()};
        return {};
    }

    const PlannedFrame& frame() const { return frame_; }

private:
    using Ticket = std::shared_ptr<const std::int32_t>;

    std::vector<std::int32_t> expired_;  ///< It must outlive the tickets.
    std::vector<std::int32_t> freed_;
    gpu::Uploads<Mesh, Ticket> meshes_;
    gpu::Uploads<Image, Ticket> images_;
    std::int32_t last_id_ = 0;
    std::vector<PlannedStep> steps_;
    PlannedFrame frame_{};
};

TILELOOM_EXPORT(scene_new) tileloom_error* scene_new(const tileloom_map* map, MapScene** scene) {
    return c::create(scene, {map}, [&] { return Result(std::make_unique<MapScene>(map->map)); });
}

TILELOOM_EXPORT(scene_free) void scene_free(MapScene* scene) {
    delete scene;
}

TILELOOM_EXPORT(planner_new) tileloom_error* planner_new(Planner** planner) {
    return c::create(planner, {}, [] { return Result(std::make_unique<Planner>()); });
}

TILELOOM_EXPORT(planner_free) void planner_free(Planner* planner) {
    delete planner;
}

TILELOOM_EXPORT(planner_plan)
tileloom_error* planner_plan(Planner* planner, MapScene* scene, double x, double y, double zoom,
                             std::int32_t width, std::int32_t height, std::int32_t parallax,
                             double milliseconds, std::int32_t max_side,
                             const PlannedFrame** frame) {
    return c::guarded({planner, scene}, [&] {
        *frame = &planner->frame();
        const Camera camera{{x, y}, zoom, {width, height}, parallax != 0};
        return planner->plan(scene->scene.draw(camera, milliseconds), max_side);
    });
}

}  // namespace tileloom::js
