#include <deque>

#include <tileloom/formats/world_file.hpp>
#include <tileloom/render/canvas.hpp>
#include <tileloom/tools/merge.hpp>
#include <tileloom/tools/summary.hpp>

#include "maps.hpp"
#include "reports.hpp"

struct tileloom_project {
    explicit tileloom_project(tileloom::MapInput loaded) : input(std::move(loaded)) {
        for (tileloom::Map& map : input.maps)
            maps.push_back(&handles.emplace_back(map, tileloom::c::origin_of(input, 1)));
    }

    tileloom::Status settle() const {
        for (const tileloom_map& map : handles) {
            if (tileloom::Status settled = map.settle(); !settled) return settled;
        }
        return {};
    }

    tileloom::MapInput input;
    tileloom::c::Origin origin = tileloom::c::origin_of(input, input.maps.size());
    std::deque<tileloom_map> handles;
    std::vector<tileloom_map*> maps;
};

using namespace tileloom;

tileloom_error* tileloom_project_load(const char* path, const tileloom_rect* cells,
                                      const tileloom_options* options, tileloom_project** project) {
    using Made = Result<std::unique_ptr<tileloom_project>>;
    return c::create(project, {path}, options, [&](c::Call& call) -> Made {
        const std::filesystem::path file = path_from_utf8(path);
        if (cells != nullptr && !is_world_path(file))
            return Error(ErrorCode::invalid_input, "cells are only for a world file", {}, {path});
        const auto region = c::optional_rect(cells);
        if (!region) return region.error();
        auto input = open_maps(file,
                               {.load = c::load_options(call),
                                .region = *region,
                                .world_is_on_disk = call.options.reader.call == nullptr},
                               call.job);
        if (!input) return input.error();
        call.warn(input->warnings);
        return std::make_unique<tileloom_project>(*std::move(input));
    });
}

tileloom_map* const* tileloom_project_maps(tileloom_project* project, size_t* count) {
    return c::give_list(project ? &project->maps : nullptr, count);
}

tileloom_error* tileloom_project_save(tileloom_project* project, const char* path,
                                      const tileloom_options* options) {
    return c::guarded({project, path}, options, [&](c::Call& call) {
        return call.save(path, [&](OutputBatch& batch) -> Status {
            MapInput& input = project->input;
            const Status settled = project->settle();
            auto how = settled ? c::save_options(call, path, input.maps, project->origin)
                               : settled.error();
            if (!how) return how.error();
            if (input.world && !how->picture.region)
                how->picture.region = canvas_of(input.maps.front(), input.world->area);
            const auto report = save_as(input, batch, *how, call.job);
            if (!report) return report.error();
            call.warn(report->warnings);
            return {};
        });
    });
}

tileloom_error* tileloom_project_save_collision(tileloom_project* project, const char* path,
                                                const tileloom_rect* cells, int32_t outlines,
                                                const tileloom_options* options) {
    return c::guarded({project, path}, options, [&](c::Call& call) {
        const Status settled = project->settle();
        return settled ? c::save_collision(call, project->input, project->origin, path, cells,
                                           outlines != 0)
                       : settled;
    });
}

tileloom_error* tileloom_project_summary(tileloom_project* project, tileloom_report** report) {
    return c::create(report, {project}, [&]() -> c::MadeReport {
        if (const Status settled = project->settle(); !settled) return settled.error();
        return c::make_report({}, summary_as_json(project->input.maps));
    });
}

void tileloom_project_free(tileloom_project* project) {
    delete project;
}

tileloom_error* tileloom_merge(const char* const* parts, size_t count, const char* path,
                               const tileloom_rect* expected, const tileloom_options* options,
                               tileloom_rect* area) {
    const auto* list = static_cast<const void*>(parts);
    return c::guarded({list, path}, options, [&](c::Call& call) {
        return call.save(path, [&](OutputBatch& batch) -> Status {
            const auto cells = c::optional_rect(expected);
            const auto how = cells ? c::save_options(call, path) : cells.error();
            auto shards = how ? c::checked_paths(parts, count) : how.error();
            if (shards && call.list) shards = list_shards(*shards, call.list);
            if (!shards) return shards.error();
            const auto report = merge_shards(
                *shards, batch, {*cells, call.options.allow_gaps, call.read}, how->map, call.job);
            if (!report) return report.error();
            call.warn(report->warnings);
            if (area) *area = c::from_rect(report->area);
            return {};
        });
    });
}
