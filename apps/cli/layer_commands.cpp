#include "layer_commands.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include <tileloom/autotile/terrain.hpp>
#include <tileloom/collision/derived_layers.hpp>
#include <tileloom/core/text.hpp>

#include <tileloom/core/spelling.hpp>
#include "collision_json.hpp"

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

Status autotile_layer(Invocation& invocation, Map& map, Layer& layer) {
    const Arguments& arguments = invocation.arguments;
    if (!layer.tiles()) {
        return Error(ErrorCode::invalid_input,
                     "layer " + in_quotes(layer.name) + " is not a tile layer",
                     "\"tileloom info\" lists the layers");
    }
    const auto terrain =
        find_terrain(layer.tiles()->tilesets(), arguments.terrain_set, arguments.color);
    if (!terrain) return terrain.error();
    TerrainOptions options{.use_nearest = arguments.nearest, .beneath = layers_beneath(map, layer)};
    if (arguments.on_color) {
        const auto on = find_terrain(map.tilesets(), arguments.terrain_set, arguments.on_color);
        if (!on) return on.error();
        options.background = on->color;
    }
    const AutotileOptions pass{.outside_is_same = !arguments.outside_is_empty,
                               .seed = arguments.generate.seed};
    const auto report = arguments.dual ? apply_dual_terrain(map, layer, *terrain, options, pass)
                                       : apply_terrain(*layer.tiles(), *terrain, options, pass);
    if (!report) return report.error();
    report_missing(invocation, report->missing);
    invocation.terminal.note(
        fmt::format("Changed {} of layer {}.", count_of(report->changed, "cell"),
                    in_quotes(arguments.dual ? layer.name + " dual" : layer.name)));
    return {};
}

/// The first of that name, unless that is only the group around it. Null if there is none.
Layer* layer_to_autotile(Map& map, const std::string& name) {
    for (const Layer& layer : map.layers()) {
        if (layer.name == name && layer.tiles() != nullptr) return map.find_layer(layer.id());
    }
    return map.find_layer(name);
}

/// What to try when nothing collides. It names the layers that look as if they were meant to.
std::string how_to_collide(std::span<const Map> maps, const Arguments& arguments) {
    if (!arguments.layers.empty())
        return "those layers have nothing solid here; \"tileloom info\" lists the others";
    constexpr std::array<std::string_view, 6> telling{"colli", "solid",  "wall",
                                                      "block", "obstac", "platform"};
    std::set<std::string> likely;
    std::string flags;
    for (const Map& map : maps) {
        for (const Layer& layer : map.layers()) {
            const std::string name = lower_case(layer.name);
            const auto is_in_name = [&](std::string_view word) {
                return name.find(word) != std::string::npos;
            };
            const bool may_collide = layer.tiles() != nullptr || layer.objects() != nullptr;
            if (may_collide && std::ranges::any_of(telling, is_in_name) &&
                likely.insert(layer.name).second)
                flags += " --layer " + in_quotes(layer.name);
        }
    }
    return "no tile has a shape, so name the layers whose cells or objects are solid, " +
           (flags.empty() ? "with --layer NAME" : "as in" + flags);
}

/// A sink that gives every output the same bytes.
Result<ByteSink> open_all_outputs(Invocation& invocation) {
    std::vector<ByteSink> sinks;
    for (const std::filesystem::path& path : invocation.arguments.outputs) {
        auto sink = invocation.open(path);
        if (!sink) return sink;
        sinks.push_back(*std::move(sink));
    }
    return ByteSink([sinks](std::string_view bytes) {
        for (const ByteSink& sink : sinks) {
            if (Status written = sink(bytes); !written) return written;
        }
        return Status();
    });
}

}  // namespace

Status check_layer_name(std::span<const Map> maps, const std::string& name) {
    std::vector<std::string_view> names;
    for (const Map& map : maps) {
        for (const Layer& layer : map.layers()) names.push_back(layer.name);
    }
    if (std::ranges::count(names, name) > 0) return {};
    return Error(ErrorCode::invalid_input, "there is no layer " + in_quotes(name),
                 suggest(name, names));
}

Status autotile_layers(Invocation& invocation, std::span<Map> maps) {
    for (const std::string& name : invocation.arguments.layers) {
        if (Status known = check_layer_name(maps, name); !known) return known;
        for (Map& map : maps) {
            Layer* layer = layer_to_autotile(map, name);
            if (!layer) continue;
            const auto autotile = [&] { return autotile_layer(invocation, map, *layer); };
            Status done =
                layer->tiles() ? with_derived_layers(map, *layer->tiles(), autotile) : autotile();
            if (!done) return done;
        }
    }
    return {};
}

Status collide_layers(Invocation& invocation, std::span<const Map> maps) {
    const Arguments& arguments = invocation.arguments;
    for (const std::string& name : arguments.layers) {
        if (Status known = check_layer_name(maps, name); !known) return known;
    }
    const CollisionOptions options{.layer_names = arguments.layers, .region = arguments.region};
    const auto sink = open_all_outputs(invocation);
    const auto written =
        sink ? write_collision(maps, options, arguments.outlines, *sink) : sink.error();
    if (!written) return written.error();
    const CollisionCounts counts = *written;
    if (counts.rects + counts.shapes == 0) {
        invocation.terminal.say(Diagnostic{.where = {to_utf8(arguments.input)},
                                           .message = "nothing collides",
                                           .hint = how_to_collide(maps, arguments),
                                           .severity = Severity::warning});
    }
    return invocation.commit(
        count_of(counts.rects, "rectangle") + ", " + count_of(counts.shapes, "shape") +
        (arguments.outlines ? ", " + count_of(counts.outlines, "outline") : ""));
}

}  // namespace tileloom::cli
