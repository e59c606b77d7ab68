#include "worlds.hpp"

#include "rules.hpp"

struct tileloom_task {
    std::function<void()> work;
};

namespace tileloom::c {
namespace {

using MadeWorld = Result<std::unique_ptr<tileloom_world>>;
using WorldOpener = std::function<Result<WorldFile>(const Map& map, WorldOrigin origin)>;

WorldOpener opener_of([[maybe_unused]] const char* path) {
    return [=]([[maybe_unused]] const Map& map,
               [[maybe_unused]] WorldOrigin origin) -> Result<WorldFile> {
#if TILELOOM_HAS_FILES
        return WorldFile::open(path_from_utf8(path), map, std::move(origin));
#else
        return Error(ErrorCode::io, "this platform has no files to save a world in");
#endif
    };
}

StreamerOptions streamer_options(tileloom_world& world, const tileloom_options& given) {
    StreamerOptions options{.store = world.file ? &*world.file : nullptr};
    for (const Layer& layer : world.map.map.layers()) {
        if (layer.objects() != nullptr && !options.entity_layer) options.entity_layer = layer.name;
    }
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

/// Without `open_file`, edits stay in memory.
MadeWorld open_world(const tileloom_rules& rules, std::uint64_t seed,
                     const tileloom_options& options, const WorldOpener& open_file) {
    auto endless = rules.rules.stream(seed);
    if (!endless) return endless.error();
    auto made = std::make_unique<tileloom_world>(std::move(endless->blank_map));
    if (open_file) {
        auto file = open_file(made->map.map, endless->origin);
        if (!file) return file.error();
        made->warnings = Findings(file->warnings());
        made->file = *std::move(file);
    }
    auto streamer =
        Streamer::create(made->map.map, endless->source, streamer_options(*made, options));
    if (!streamer) return streamer.error();
    made->streamer = *std::move(streamer);
    return made;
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
    return c::create(world, {rules}, options, [&](c::Call& call) {
        return c::open_world(*rules, seed, call.options,
                             save_path ? c::opener_of(save_path) : c::WorldOpener());
    });
}

tileloom_error* tileloom_world_open_bytes(const tileloom_rules* rules, uint64_t seed,
                                          const void* bytes, size_t size,
                                          const tileloom_options* options, tileloom_world** world) {
    return c::create(world, {rules, size == 0 ? rules : bytes}, options, [&](c::Call& call) {
        return c::open_world(*rules, seed, call.options, [&](const Map& map, WorldOrigin origin) {
            return WorldFile::open_in_memory({static_cast<const char*>(bytes), size}, map,
                                             std::move(origin));
        });
    });
}

tileloom_error* tileloom_world_seed_in(const void* bytes, size_t size, uint64_t* seed) {
    return c::guarded({bytes, seed}, [&] {
        auto origin = WorldFile::origin_in({static_cast<const char*>(bytes), size});
        if (origin) *seed = origin->seed;
        return origin;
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

tileloom_error* tileloom_world_save(tileloom_world* world) {
    return c::guarded({world}, [&] { return world->streamer->save(); });
}

tileloom_error* tileloom_world_bytes(tileloom_world* world, size_t* size, const void** bytes) {
    if (size) *size = 0;
    if (bytes) *bytes = nullptr;
    return c::guarded({world, size, static_cast<const void*>(bytes)}, [&]() -> Status {
        if (!world->file) {
            return Error(ErrorCode::invalid_input, "the world has no file",
                         "open it with tileloom_world_open_bytes");
        }
        const Status saved = world->streamer->save();
        auto copy = saved ? world->file->bytes() : saved.error();
        if (!copy) return copy.error();
        world->bytes = *std::move(copy);
        *size = world->bytes.size();
        *bytes = world->bytes.data();
        return {};
    });
}

void tileloom_world_free(tileloom_world* world) {
    delete world;
}
