#pragma once

#include <tileloom/tools/collision_json.hpp>
#include <tileloom/tools/save_as.hpp>

#include "call.hpp"

// What levels, maps, projects and merging share when they save.
namespace tileloom::c {

/// The file that maps were loaded from, if any.
struct Origin {
    std::filesystem::path path;
    std::optional<MapFormat> format;
    bool has_other_levels = false;  ///< Or may have.

    bool is(const char* other) const;
};

/// Fails on options that the file's format has no use for, and where `maps` would replace other
/// levels. Without `maps`, a picture takes no options.
Result<SaveAsOptions> save_options(const Call& call, const char* path,
                                   std::span<const Map> maps = {}, const Origin& origin = {});

/// `source` is a `Map` or a `MapFile`, which came from `origin`.
template <typename Source>
Status save_collision(Call& call, Source& source, const Origin& origin, const char* path,
                      const tileloom_rect* cells, bool outlines) {
    if (origin.is(path)) {
        return Error(ErrorCode::invalid_input, "the collision would replace its map",
                     "choose another name", {path});
    }
    return call.save(path, [&](OutputBatch& batch) -> Status {
        const auto region = optional_rect(cells);
        const auto sink = region ? batch.open_all() : region.error();
        if (!sink) return sink.error();
        const CollisionJsonOptions options{{.layer_names = call.options.layers, .region = *region},
                                           outlines};
        const auto report = write_collision(source, options, *sink, call.job);
        if (!report) return report.error();
        call.warn(report->warnings);
        return {};
    });
}

}  // namespace tileloom::c
