#include <tileloom/dress/ldtk/plane_layout.hpp>
#include <tileloom/files/json/members.hpp>

#include "ldtk/fit/fitting.hpp"
#include "ldtk/write/writing.hpp"

namespace tileloom::formats::ldtk {
namespace {

/// "Walls" for "Walls values", "Walls tiles" or "Walls tiles 2", as the reader names the parts of
/// a layer.
std::string without_part(const Layer& layer) {
    if (layer.tiles() != nullptr && dressing::ldtk::is_plane_name(layer.name))
        return layer.name.substr(0, layer.name.rfind(" tiles"));
    const bool is_part = layer.values() != nullptr && layer.name.ends_with(" values");
    return is_part ? layer.name.substr(0, layer.name.rfind(' ')) : layer.name;
}

bool uses_only_sheet_of(const json::Object& definition, const TileLayer& tiles,
                        const Target& target) {
    std::string path;
    for (const json::Object* tileset : target.definitions("tilesets")) {
        if (whole_at(*tileset, "uid") == whole_at(definition, "tilesetDefUid", -1))
            path = text_at(*tileset, "relPath");
    }
    std::set<std::uint32_t> used;
    tiles.for_each_tile(tiles.used_area(), [&](Point, Tile tile) { used.insert(tile.tileset()); });
    return std::ranges::all_of(used, [&](std::uint32_t index) {
        const std::optional<ImageSource>& sheet = tiles.tilesets()[index]->settings().sheet;
        std::error_code ignored;
        return sheet && (sheet->path == path ||
                         equivalent(path_from_utf8(sheet->path), path_from_utf8(path), ignored));
    });
}

}  // namespace

const Layer* ldtk_layer_of(const Layer& layer) {
    const Layer* whole = &layer;
    while (whole != nullptr && layer_notes_of(*whole) == nullptr) whole = whole->group();
    return whole;
}

std::string whole_name_of(const Layer& layer, const Target& target) {
    const Layer* whole = ldtk_layer_of(layer);
    if (whole != nullptr && whole != &layer) return whole->name;
    const DefinitionList layers = target.definitions("layers");
    const std::string stem = without_part(layer);
    const bool is_part = target.meant_by(NameKind::layer, layer.name, layers).empty() &&
                         !target.meant_by(NameKind::layer, stem, layers).empty();
    return is_part ? stem : layer.name;
}

std::optional<std::string> ruled_name_of(const Layer& values, const Map& map,
                                         const Target& target) {
    for (const Layer& layer : map.layers()) {
        const LayerNotes* notes = layer_notes_of(layer);
        if (notes != nullptr && notes->dressing && target.is(*notes->project) &&
            source_of(map, *notes) == &values)
            return Wiring(*notes->project, layer_uid_of(*notes)).source_name;
    }
    return {};
}

const json::Object* auto_layer_of(const Layer& plane, const Target& target) {
    const Layer* whole = ldtk_layer_of(plane);
    const LayerNotes* notes = whole ? layer_notes_of(*whole) : nullptr;
    // A group of planes may also hold a layer that someone has added.
    const bool was_drawn_by_rules =
        notes != nullptr && notes->sheet && (whole == &plane || detail::is_plane_of(plane, *whole));
    const std::string name = whole_name_of(plane, target);
    for (const json::Object* definition :
         target.meant_by(NameKind::layer, name, target.definitions("layers"))) {
        if (items_at(*definition, "autoRuleGroups").empty()) continue;
        // Without notes, a layer's own art is not given up for its name alone.
        const bool is_named_as_plane =
            name != plane.name || (kind_of(*definition) == LayerKind::auto_layer &&
                                   name == target.name_of(NameKind::layer, *definition));
        if (was_drawn_by_rules || (notes == nullptr && is_named_as_plane &&
                                   uses_only_sheet_of(*definition, *plane.tiles(), target)))
            return definition;
    }
    return nullptr;
}

std::uint64_t picture_sum_of(const Layer& plane) {
    const TileLayer& tiles = *plane.tiles();
    const Point offset = floor_to_point(plane.effective_style().offset);
    std::uint64_t sum = 0;
    tiles.for_each_tile(tiles.used_area(), [&](Point cell, Tile tile) {
        const Point pixel = floor_to_point(tiles.projection().cell_to_pixel(cell)) + offset;
        const Rect source = tiles.tilesets()[tile.tileset()]->picture(tile.id()).source;
        sum += derive_seed(derive_seed(Tile::pack(0, 0, tile.orientation())->word(), pixel),
                           source.origin());
    });
    return sum;
}

}  // namespace tileloom::formats::ldtk
