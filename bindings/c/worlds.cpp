#include <tileloom/formats/world_file.hpp>
#include <tileloom/recipe/endless_world.hpp>

#include "maps.hpp"
#include "rules.hpp"

struct tileloom_task {
    std::function<void()> work;
};

struct tileloom_world {
    explicit tileloom_world(tileloom::Map blank) : map(std::move(blank)) {
        map.belongs_to_world = true;
    }

    tileloom_map map;
    std::unique_ptr<tileloom::WorldStore> store;
    std::optional<tileloom::Streamer> streamer;  ///< It uses both, and so goes first.
    tileloom::c::Findings warnings;

    std::vector<tileloom_rect> loaded;
    std::vector<tileloom_rect> unloaded;
    tileloom::c::Findings failures;
    tileloom_changes changes{};
};

namespace tileloom::c {
namespace {

Status open_store([[maybe_unused]] tileloom_world& world, [[maybe_unused]] const char* path,
                  [[maybe_unused]] const WorldOrigin& origin) {
#if TILELOOM_HAS_FILES
    auto file = WorldFile::open(path_from_utf8(path), world.map.map, origin);
    if (!file) return file.error();
    world.warnings = Findings(file->warnings());
    world.store = std::make_unique<WorldFile>(*std::move(file));
    return {};
#else
    return Error(ErrorCode::io, "this platform has no files to save a world in");
#endif
}

StreamerOptions streamer_options(const tileloom_world& world, const tileloom_options& given) {
    StreamerOptions options{.store = world.store.get()};
    if (const Layer* layer = world.map.map.find_layer("entities");
        layer != nullptr && layer->objects() != nullptr)
        options.entity_layer = layer->name;
    options.chunk_budget = given.chunk_budget.value_or(options.chunk_budget);
    if (given.launcher.call) {
        options.launch = [launcher = given.launcher](std::function<void()> work) {
            launcher.call(launcher.user, new tileloom_task{std::move(work)});
        };
    }
    return options;
}

std::vector<tileloom_rect> cells_of_chunks(const Map& map, const std::vector<Point>& positions) {
    std::vector<tileloom_rect> areas;
    for (const Layer& layer : map.layers()) {
        if (layer.tiles() == nullptr) continue;
        for (const Point position : positions)
            areas.push_back(from_rect(layer.tiles()->chunk_area(position)));
        break;
    }
    return areas;
}

}  // namespace
}  // namespace tileloom::c

using namespace tileloom;

void tileloom_task_run(tileloom_task* task) {
    const std::unique_ptr<tileloom_task> owned(task);
    // Work that was cut short counts as failed once it is destroyed, and is tried again.
    tileloom_error_free(c::guarded({task}, [&] {
        task->work();
        return Status();
    }));
}

tileloom_error* tileloom_world_open(const tileloom_rules* rules, uint64_t seed,
                                    const char* save_path, const tileloom_options* options,
                                    tileloom_world** world) {
    return c::create(world, {rules}, [&]() -> Result<std::unique_ptr<tileloom_world>> {
        const auto given = c::checked_options(options);
        if (!given) return given.error();
        const auto* recipe = std::get_if<Recipe>(&rules->source);
        if (recipe == nullptr) {
            return Error(ErrorCode::invalid_input, "a world needs a recipe",
                         "name the rule file in the wfc step of an endless one");
        }
        const auto endless = EndlessWorld::create(*recipe, seed);
        auto blank = endless ? endless->blank_map() : endless.error();
        if (!blank) return blank.error();
        auto made = std::make_unique<tileloom_world>(*std::move(blank));
        const Status opened =
            save_path ? c::open_store(*made, save_path, endless->origin()) : Status();
        if (!opened) return opened.error();
        auto streamer =
            Streamer::create(made->map.map, endless->source(), c::streamer_options(*made, *given));
        if (!streamer) return streamer.error();
        made->streamer = *std::move(streamer);
        return made;
    });
}

const tileloom_finding* tileloom_world_warnings(const tileloom_world* world, size_t* count) {
    return c::give_list(world ? &world->warnings.list() : nullptr, count);
}

tileloom_map* tileloom_world_map(tileloom_world* world) {
    return world ? &world->map : nullptr;
}

tileloom_error* tileloom_world_update(tileloom_world* world, const tileloom_box* views,
                                      size_t count, const tileloom_changes** changes) {
    if (changes) *changes = nullptr;
    const void* needed = count == 0 ? static_cast<const void*>(world) : views;
    return c::guarded({world, needed}, [&]() -> Status {
        std::vector<Box> boxes;
        boxes.reserve(count);
        for (const tileloom_box& view : std::span(views, count))
            boxes.push_back({view.x, view.y, view.width, view.height});
        const auto report = world->streamer->update(boxes);
        if (!report) return report.error();
        world->loaded = c::cells_of_chunks(world->map.map, report->loaded);
        world->unloaded = c::cells_of_chunks(world->map.map, report->unloaded);
        world->failures = c::Findings({report->failures.begin(), report->failures.end()});
        world->changes = {world->loaded.data(),
                          world->unloaded.data(),
                          world->failures.list().data(),
                          static_cast<std::int32_t>(world->loaded.size()),
                          static_cast<std::int32_t>(world->unloaded.size()),
                          static_cast<std::int32_t>(report->failures.size()),
                          static_cast<std::int32_t>(report->missing)};
        if (changes) *changes = &world->changes;
        return {};
    });
}

tileloom_error* tileloom_world_remove_entity(tileloom_world* world, const char* id) {
    return c::guarded({world, id}, [&] {
        world->streamer->remove_entity(id);
        return Status();
    });
}

tileloom_error* tileloom_world_save(tileloom_world* world) {
    return c::guarded({world}, [&] { return world->streamer->save(); });
}

void tileloom_world_free(tileloom_world* world) {
    delete world;
}
