#include <tileloom/tools/autotile.hpp>

#include <fmt/core.h>

#include <tileloom/autotile/terrain.hpp>
#include <tileloom/collision/blocked_layer.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/map_files/fresh_art.hpp>

#include "shared.hpp"

namespace tileloom {
namespace {

std::optional<Diagnostic> warn_of_missing(const std::vector<MissingCase>& missing,
                                          const AutotileLayerOptions& options) {
    if (missing.empty()) return {};
    Diagnostic warning{
        .message = fmt::format("terrain set {} lacks {}", in_quotes(options.terrain_set),
                               count_of(missing.size(), "case")),
        .hint = options.nearest
                    ? "those cells got the most similar tile"
                    : "those cells are unchanged; draw the tiles, or use the nearest (--nearest)",
        .severity = Severity::warning};
    for (const MissingCase& one : missing) {
        warning.details.push_back(fmt::format("no tile has {}: {}, first at {}", one.description,
                                              count_of(one.cells, "cell"), to_string(one.first)));
    }
    return warning;
}

Status autotile_layer(Map& map, Layer& layer, const AutotileLayerOptions& options,
                      std::vector<AutotiledLayer>& done) {
    const auto terrain =
        find_terrain(layer.tiles()->tilesets(), options.terrain_set, options.color);
    if (!terrain) return terrain.error();
    TerrainOptions look{.use_nearest = options.nearest, .beneath = layers_beneath(map, layer)};
    if (options.background) {
        const auto background =
            find_terrain(map.tilesets(), options.terrain_set, options.background);
        if (!background) return background.error();
        look.background = background->color;
    }
    const AutotileOptions pass{.outside_is_same = !options.outside_is_empty, .seed = options.seed};
    const auto report = options.dual ? apply_dual_terrain(map, layer, *terrain, look, pass)
                                     : apply_terrain(*layer.tiles(), *terrain, look, pass);
    if (!report) return report.error();
    done.push_back({options.dual ? layer.name + " dual" : layer.name, report->changed,
                    warn_of_missing(report->missing, options)});
    return {};
}

/// The first of that name, unless that is only the group around it. Null if there is none.
Layer* layer_to_autotile(Map& map, const std::string& name) {
    for (const Layer& layer : map.layers()) {
        if (layer.name == name && layer.tiles() != nullptr) return map.find_layer(layer.id());
    }
    return map.find_layer(name);
}

}  // namespace

Result<std::vector<AutotiledLayer>> autotile_layers(std::span<Map> maps,
                                                    const AutotileLayerOptions& options) {
    std::vector<AutotiledLayer> done;
    const auto autotile = [&](Map& map, Layer* layer) -> Status {
        if (layer == nullptr) return {};
        if (layer->tiles() == nullptr) {
            return Error(ErrorCode::invalid_input,
                         "layer " + in_quotes(layer->name) + " is not a tile layer",
                         "\"tileloom info\" lists the layers");
        }
        return with_derived_layers(map, *layer->tiles(),
                                   [&] { return autotile_layer(map, *layer, options, done); });
    };
    Status status;
    for (const std::string& name : options.layers) {
        if (status) status = tools::check_layer_name(maps, name);
        for (Map& map : maps)
            status = status ? autotile(map, layer_to_autotile(map, name)) : status;
    }
    for (const std::uint32_t id : options.layer_ids) {
        for (Map& map : maps) status = status ? autotile(map, map.find_layer(id)) : status;
    }
    // The tiles may hide those of an auto-layer. Saving warns of one that cannot follow.
    std::vector<Diagnostic> warnings;
    for (Map& map : maps) status = status ? formats::freshen_art(map, warnings) : status;
    if (!status) return status.error();
    return done;
}

}  // namespace tileloom
