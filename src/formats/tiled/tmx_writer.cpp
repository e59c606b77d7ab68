#include <tileloom/formats/tiled.hpp>

#include "text/escape.hpp"
#include "tiled/tiled_writing.hpp"

namespace tileloom {
namespace {

using formats::PlacedTileset;
using formats::TextOutput;
using formats::xml_attribute;

void write_properties(TextOutput& out, const Properties& properties, std::string_view indent) {
    if (properties.empty()) return;
    out.print("{}<properties>\n", indent);
    for (const auto& [name, value, type, notes] : properties) {
        const auto spelled = formats::spell(value);
        out.print("{} <property name={} type=\"{}\" value={}/>\n", indent, xml_attribute(name),
                  spelled.type, xml_attribute(spelled.value));
    }
    out.print("{}</properties>\n", indent);
}

void write_tileset_element(TextOutput& out, const PlacedTileset& placed) {
    const TilesetSettings& settings = placed.tileset.settings();
    out.print(R"( <tileset firstgid="{}" name={} tilewidth="{}" tileheight="{}")", placed.first_gid,
              xml_attribute(settings.name), settings.tile_size.width, settings.tile_size.height);
    out.print(" spacing=\"{}\" margin=\"{}\" tilecount=\"{}\" columns=\"{}\">\n", settings.spacing,
              settings.margin, placed.tileset.tile_count(), placed.tileset.columns());
    out.print("  <image source={} width=\"{}\" height=\"{}\"/>\n", xml_attribute(placed.image),
              settings.sheet->size.width, settings.sheet->size.height);
    for (const auto& [id, tile] : settings.tiles) {
        out.print("  <tile id=\"{}\"", id);
        if (!tile.class_name.empty()) out.print(" type={}", xml_attribute(tile.class_name));
        out.print(">\n");
        write_properties(out, tile.properties, "   ");
        out.print("  </tile>\n");
    }
    out.print(" </tileset>\n");
}

void write_objects_element(TextOutput& out, const ObjectLayer& layer) {
    for (const MapObject& object : layer.objects) {
        out.print(R"(  <object id="{}" name={} type={})", object.id, xml_attribute(object.name),
                  xml_attribute(object.class_name));
        out.print(" x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\">\n", object.shape.position.x,
                  object.shape.position.y, object.shape.size.x, object.shape.size.y);
        write_properties(out, object.properties, "   ");
        out.print("  </object>\n");
    }
}

void write_layer_element(TextOutput& out, const Layer& layer,
                         const std::vector<PlacedTileset>& tilesets) {
    const std::string_view element = layer.tiles() ? "layer" : "objectgroup";
    out.print(R"( <{} id="{}" name={}{})", element, layer.id(), xml_attribute(layer.name),
              layer.style.visible ? "" : R"( visible="0")");
    if (const TileLayer* tiles = layer.tiles()) {
        out.print(" width=\"{}\" height=\"{}\">\n  <data encoding=\"csv\">\n",
                  tiles->bounds()->width, tiles->bounds()->height);
        formats::write_gids(out, *tiles, tilesets);
        out.print("</data>\n");
    } else {
        out.print(">\n");
        write_objects_element(out, *layer.objects());
    }
    out.print(" </{}>\n", element);
}

}  // namespace

Status write_tmx(const Map& map, const std::filesystem::path& folder, const ByteSink& sink) {
    const auto tilesets = formats::place_tilesets(map, folder);
    if (!tilesets) return tilesets.error();

    TextOutput out(sink);
    out.print("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    out.print(R"(<map version="{}" orientation="orthogonal" renderorder="right-down")",
              formats::tiled_format_version);
    out.print(R"( width="{}" height="{}" tilewidth="{}" tileheight="{}" infinite="0")",
              map.size().width, map.size().height, map.projection().cell_size.width,
              map.projection().cell_size.height);
    out.print(" nextlayerid=\"{}\" nextobjectid=\"{}\">\n", formats::next_layer_id(map),
              formats::next_object_id(map));
    write_properties(out, map.properties, " ");
    for (const PlacedTileset& tileset : *tilesets) write_tileset_element(out, tileset);
    for (const Layer& layer : map.layers()) write_layer_element(out, layer, *tilesets);
    out.print("</map>\n");
    return out.finish();
}

}  // namespace tileloom
