#include "layer_commands.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <tileloom/autotile/terrain.hpp>
#include <tileloom/core/text.hpp>

#include "collision_json.hpp"
#include "text/spelling.hpp"

namespace tileloom::cli {
namespace {

void report_missing(Invocation& invocation, const std::vector<MissingCase>& missing) {
    if (missing.empty()) return;
    const Arguments& arguments = invocation.arguments;
    Diagnostic warning{
        .where = {to_utf8(arguments.input)},
        .message = fmt::format("terrain set {} lacks {}", in_quotes(arguments.terrain_set),
                               count_of(missing.size(), "case")),
        .hint = arguments.nearest ? "those cells got the most similar tile"
                                  : "those cells are unchanged; draw the tiles, or add --nearest",
        .severity = Severity::warning};
    for (const MissingCase& one : missing) {
        warning.details.push_back(fmt::format("no tile has {}: {}, first at {}", one.description,
                                              count_of(one.cells, "cell"), to_string(one.first)));
    }
    invocation.terminal.say(warning);
}

Status autotile_layer(Invocation& invocation, Layer& layer) {
    const Arguments& arguments = invocation.arguments;
    if (!layer.tiles()) {
        return Error(ErrorCode::invalid_input,
                     "layer " + in_quotes(layer.name) + " is not a tile layer",
                     "\"tileloom info\" lists the layers");
    }
    const auto terrain =
        find_terrain(layer.tiles()->tilesets(), arguments.terrain_set, arguments.color);
    if (!terrain) return terrain.error();
    const auto report = apply_terrain(
        *layer.tiles(), *terrain, {.use_nearest = arguments.nearest},
        {.outside_is_same = !arguments.outside_is_empty, .seed = arguments.generate.seed});
    if (!report) return report.error();
    report_missing(invocation, report->missing);
    invocation.terminal.note(fmt::format("Changed {} of layer {}.",
                                         count_of(report->changed, "cell"), in_quotes(layer.name)));
    return {};
}

}  // namespace

Result<std::vector<std::vector<std::uint32_t>>> layers_named(std::span<const Map> maps,
                                                             const std::string& name) {
    std::vector<std::vector<std::uint32_t>> ids;
    std::vector<std::string_view> names;
    for (const Map& map : maps) {
        ids.emplace_back();
        for (const Layer& layer : map.layers()) {
            if (layer.name == name) ids.back().push_back(layer.id());
            names.push_back(layer.name);
        }
    }
    if (std::ranges::count(names, name) > 0) return ids;
    return Error(ErrorCode::invalid_input, "there is no layer " + in_quotes(name),
                 formats::suggest(name, names));
}

Status autotile_layers(Invocation& invocation, std::span<Map> maps) {
    for (const std::string& name : invocation.arguments.layers) {
        const auto ids = layers_named(maps, name);
        if (!ids) return ids.error();
        for (std::size_t i = 0; i < maps.size(); ++i) {
            // The first of that name, unless that is only the group around it.
            const auto is_tiles = [&](std::uint32_t id) {
                return maps[i].find_layer(id)->tiles() != nullptr;
            };
            const std::vector<std::uint32_t>& named = (*ids)[i];
            if (named.empty()) continue;
            const auto found = std::ranges::find_if(named, is_tiles);
            Status done = autotile_layer(
                invocation, *maps[i].find_layer(found == named.end() ? named.front() : *found));
            if (!done) return done;
        }
    }
    return {};
}

Status collide_layers(Invocation& invocation, std::span<const Map> maps) {
    const Arguments& arguments = invocation.arguments;
    for (const std::string& name : arguments.layers) {
        if (const auto ids = layers_named(maps, name); !ids) return ids.error();
    }
    const CollisionOptions options{.layer_names = arguments.layers, .region = arguments.region};
    CollisionCounts counts;
    for (const std::filesystem::path& path : arguments.outputs) {
        const auto sink = invocation.open(path);
        const auto written =
            sink ? write_collision(maps, options, arguments.outlines, *sink) : sink.error();
        if (!written) return written.error();
        counts = *written;
    }
    if (counts.rects + counts.shapes == 0) {
        invocation.terminal.say(
            Diagnostic{.where = {to_utf8(arguments.input)},
                       .message = "nothing collides",
                       .hint = "give tiles shapes in Tiled's collision editor, or paint an IntGrid "
                               "in LDtk; object layers are not read",
                       .severity = Severity::warning});
    }
    return invocation.commit(
        count_of(counts.rects, "rectangle") + ", " + count_of(counts.shapes, "shape") +
        (arguments.outlines ? ", " + count_of(counts.outlines, "outline") : ""));
}

}  // namespace tileloom::cli
