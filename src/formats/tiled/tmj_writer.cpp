#include <tileloom/formats/tiled.hpp>

#include "text/escape.hpp"
#include "tiled/tiled_writing.hpp"

namespace tileloom {
namespace {

using formats::json_string;
using formats::PlacedTileset;
using formats::Separator;
using formats::TextOutput;

/// Follows an earlier member of the same object.
void write_properties(TextOutput& out, const Properties& properties) {
    if (properties.empty()) return;
    out.print(R"(, "properties": [)");
    Separator comma(", ");
    for (const auto& [name, value, type, notes] : properties) {
        const auto spelled = formats::spell(value);
        out.print(R"({}{{"name": {}, "type": "{}", "value": {}}})", comma(), json_string(name),
                  spelled.type,
                  spelled.type == "string" ? json_string(spelled.value) : spelled.value);
    }
    out.print("]");
}

void write_tileset(TextOutput& out, const PlacedTileset& placed) {
    const TilesetSettings& settings = placed.tileset.settings();
    out.print(R"({{"firstgid": {}, "name": {}, "tilewidth": {}, "tileheight": {})",
              placed.first_gid, json_string(settings.name), settings.tile_size.width,
              settings.tile_size.height);
    out.print(R"(, "spacing": {}, "margin": {}, "tilecount": {}, "columns": {})", settings.spacing,
              settings.margin, placed.tileset.tile_count(), placed.tileset.columns());
    out.print(",\n   \"image\": {}, \"imagewidth\": {}, \"imageheight\": {},\n   \"tiles\": [",
              json_string(placed.image), settings.sheet->size.width, settings.sheet->size.height);
    Separator comma(",");
    for (const auto& [id, tile] : settings.tiles) {
        out.print("{}\n    {{\"id\": {}", comma(), id);
        if (!tile.class_name.empty()) out.print(R"(, "type": {})", json_string(tile.class_name));
        write_properties(out, tile.properties);
        out.print("}}");
    }
    out.print("]}}");
}

void write_objects(TextOutput& out, const ObjectLayer& layer) {
    Separator comma(",");
    for (const MapObject& object : layer.objects) {
        out.print("{}\n   {{\"id\": {}, \"name\": {}, \"type\": {}", comma(), object.id,
                  json_string(object.name), json_string(object.class_name));
        out.print(
            R"(, "x": {}, "y": {}, "width": {}, "height": {}, "rotation": 0, "visible": true)",
            object.shape.position.x, object.shape.position.y, object.shape.size.x,
            object.shape.size.y);
        write_properties(out, object.properties);
        out.print("}}");
    }
}

void write_layer(TextOutput& out, const Layer& layer, const std::vector<PlacedTileset>& tilesets) {
    out.print(R"({{"id": {}, "name": {}, "x": 0, "y": 0, "opacity": 1, "visible": {})", layer.id(),
              json_string(layer.name), layer.style.visible);
    if (const TileLayer* tiles = layer.tiles()) {
        out.print(", \"type\": \"tilelayer\", \"width\": {}, \"height\": {}, \"data\": [\n",
                  tiles->bounds()->width, tiles->bounds()->height);
        formats::write_gids(out, *tiles, tilesets);
    } else {
        out.print(R"(, "type": "objectgroup", "draworder": "topdown", "objects": [)");
        write_objects(out, *layer.objects());
    }
    out.print("  ]}}");
}

}  // namespace

Status write_tmj(const Map& map, const std::filesystem::path& folder, const ByteSink& sink) {
    const auto tilesets = formats::place_tilesets(map, folder);
    if (!tilesets) return tilesets.error();

    TextOutput out(sink);
    out.print(
        R"({{"type": "map", "version": "{}", "orientation": "orthogonal", "renderorder": "right-down",)",
        formats::tiled_format_version);
    out.print(
        "\n \"width\": {}, \"height\": {}, \"tilewidth\": {}, \"tileheight\": {}, \"infinite\": "
        "false,\n",
        map.size().width, map.size().height, map.projection().cell_size.width,
        map.projection().cell_size.height);
    out.print(R"( "nextlayerid": {}, "nextobjectid": {})", formats::next_layer_id(map),
              formats::next_object_id(map));
    write_properties(out, map.properties);

    out.print(",\n \"tilesets\": [");
    Separator between_tilesets(",");
    for (const PlacedTileset& tileset : *tilesets) {
        out.print("{}\n  ", between_tilesets());
        write_tileset(out, tileset);
    }
    out.print("\n ],\n \"layers\": [");
    Separator between_layers(",");
    for (const Layer& layer : map.layers()) {
        out.print("{}\n  ", between_layers());
        write_layer(out, layer, *tilesets);
    }
    out.print("\n ]\n}}\n");
    return out.finish();
}

}  // namespace tileloom
