#include <tileloom/tools/summary.hpp>

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/json/printer.hpp>
#include <tileloom/files/json/properties.hpp>

namespace tileloom {
namespace {

namespace json = formats::json;

struct Totals {
    std::uint64_t tiles = 0;
    std::uint64_t objects = 0;
    std::map<std::string, std::uint64_t> classes;

    explicit Totals(std::span<const Map> maps) {
        for (const Map& map : maps) {
            for (const Layer& layer : map.layers()) add(layer);
        }
    }

    void add(const Layer& layer) {
        if (layer.tiles()) tiles += layer.tiles()->tile_count();
        if (!layer.objects()) return;
        objects += layer.objects()->objects.size();
        for (const MapObject& object : layer.objects()->objects) {
            if (!object.class_name.empty()) ++classes[object.class_name];
        }
    }
};

std::string_view kind_of(const Layer& layer) {
    if (layer.tiles()) return "tiles";
    if (layer.objects()) return "objects";
    if (layer.image()) return "image";
    return layer.values() ? "values" : "group";
}

/// How many tiles, objects, or values other than 0 the layer holds.
std::uint64_t contents_of(const Layer& layer) {
    if (layer.tiles()) return layer.tiles()->tile_count();
    if (layer.objects()) return layer.objects()->objects.size();
    if (!layer.values()) return 0;
    const auto values = layer.values()->values.cells();
    return values.size() - std::ranges::count(values, 0);
}

json::Object describe(const Tileset& tileset) {
    const TilesetSettings& settings = tileset.settings();
    json::Array sets;
    for (const TerrainSet& set : settings.terrain_sets) {
        json::Array colors;
        colors.reserve(set.colors.size());
        for (const TerrainColor& color : set.colors) colors.emplace_back(color.name);
        sets.emplace_back(json::Object{{"name", set.name}, {"colors", std::move(colors)}});
    }
    const bool counted = tileset.knows_its_count();
    return {{"name", settings.name},
            {"count", counted ? json::Value(tileset.tile_count()) : json::Value()},
            {"tile_width", settings.tile_size.width},
            {"tile_height", settings.tile_size.height},
            {"image", settings.sheet ? json::Value(settings.sheet->path) : json::Value()},
            {"wangsets", std::move(sets)}};
}

json::Object describe(const Layer& layer) {
    return {{"id", layer.id()},
            {"name", layer.name},
            {"class", layer.class_name},
            {"kind", kind_of(layer)},
            {"group", layer.group() ? json::Value(layer.group()->id()) : json::Value()},
            {"visible", layer.style.visible},
            {"count", contents_of(layer)}};
}

void add_details(const Map& map, json::Object& members) {
    json::Array tilesets;
    for (const auto& tileset : map.tilesets()) tilesets.emplace_back(describe(*tileset));
    json::Array layers;
    for (const Layer& layer : map.layers()) layers.emplace_back(describe(layer));
    members.insert(members.end(), {{"name", map.name},
                                   {"class", map.class_name},
                                   {"width", map.size().width},
                                   {"height", map.size().height},
                                   {"tile_width", map.projection().cell_size.width},
                                   {"tile_height", map.projection().cell_size.height},
                                   {"infinite", map.settings().infinite},
                                   {"properties", json::to_json(map.properties)},
                                   {"tilesets", std::move(tilesets)},
                                   {"layers", std::move(layers)}});
}

std::string headline(std::span<const Map> maps) {
    const Totals totals(maps);
    return count_of(totals.tiles, "tile") + ", " + count_of(totals.objects, "object");
}

std::string list_tilesets(const Map& map) {
    std::string text;
    for (const auto& tileset : map.tilesets()) {
        const bool counted = tileset->knows_its_count();
        text += fmt::format("  tileset {}: {} of {}\n", in_quotes(tileset->name()),
                            counted ? count_of(tileset->tile_count(), "tile") : "tiles",
                            to_string(tileset->largest_tile()));
        for (const TerrainSet& set : tileset->settings().terrain_sets) {
            text += "    terrain set " + in_quotes(set.name) + ":";
            for (const TerrainColor& color : set.colors) text += " " + in_quotes(color.name);
            text += '\n';
        }
    }
    return text;
}

std::string list_layers(const Map& map) {
    std::string text;
    for (const Layer& layer : map.layers()) {
        for (const Layer* outer = &layer; outer != nullptr; outer = outer->group()) text += "  ";
        const std::string_view kind = kind_of(layer);
        text += (layer.is_group() ? "group " : "layer ") + in_quotes(layer.name);
        if (layer.image()) text += ": an image";
        if (kind.ends_with('s'))
            text += ": " + count_of(contents_of(layer), kind.substr(0, kind.size() - 1));
        text += layer.style.visible ? "\n" : " (hidden)\n";
    }
    return text;
}

json::Object describe(std::span<const Map> maps) {
    const Totals totals(maps);
    json::Object classes;
    for (const auto& [name, count] : totals.classes) classes.push_back({name, count});
    json::Object summary{{"orientation", name_of(maps.empty() ? GridKind::orthogonal
                                                              : maps.front().projection().kind)},
                         {"tiles", totals.tiles},
                         {"objects", totals.objects},
                         {"classes", std::move(classes)}};
    if (maps.size() == 1) {
        add_details(maps.front(), summary);
        return summary;
    }
    json::Array levels;
    for (const Map& map : maps) {
        json::Object level = describe({&map, 1});
        level.insert(level.end(), {{"world", map.place.world},
                                   {"x", map.place.position.x},
                                   {"y", map.place.position.y},
                                   {"depth", map.place.depth}});
        levels.emplace_back(std::move(level));
    }
    summary.push_back({"levels", std::move(levels)});
    return summary;
}

}  // namespace

std::string summary_as_json(std::span<const Map> maps) {
    std::string text;
    static_cast<void>(json::print(describe(maps), [&](std::string_view more) {
        text += more;
        return Status();
    }));
    return text;
}

std::string summary_as_text(std::span<const Map> maps) {
    std::string text;
    for (const Map& map : maps) {
        const std::string& world = map.place.world;
        text += fmt::format("{}: {}, {} cells of {}, {}\n",
                            in_quotes(world.empty() ? map.name : world + '/' + map.name),
                            name_of(map.projection().kind),
                            map.settings().infinite ? "infinite," : to_string(map.size()),
                            to_string(map.projection().cell_size), headline({&map, 1}));
        text += list_tilesets(map) + list_layers(map);
    }
    if (maps.size() != 1)
        text += fmt::format("{}: {}\n", count_of(maps.size(), "level"), headline(maps));
    return text;
}

}  // namespace tileloom
