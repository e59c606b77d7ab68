#include "program/layers.hpp"

#include <tileloom/core/text.hpp>
#include <tileloom/recipe/blend_names.hpp>

#include "program/tilesets.hpp"

namespace tileloom::recipe {
namespace {

Vec2 read_pair(const Value& pair, Vec2 otherwise) {
    if (!pair.present()) return otherwise;
    const std::vector<Value> parts = pair.items();
    if (parts.size() == 2) return {parts[0].number(), parts[1].number()};
    pair.fail("two numbers are needed here, as in [0.5, 1]");
    return otherwise;
}

/// Steps place values as the tiles of a tileset that has no pictures, and that no map gets.
void read_values(Scope& scope, const Value& layer, LayerLook& look) {
    TilesetSettings settings{.name = layer["name"].text(), .tile_size = {16, 16}};
    for (const auto& [number, meaning] : layer["values"].entries()) {
        const std::int32_t value = number.whole();
        look.legend[value] = {meaning["name"].text(), read_color(meaning["color"])};
        settings.tiles[value].class_name = meaning["name"].text();
    }
    if (scope.palette.tilesets().index_of(settings.name))
        layer["name"].fail("a layer of values cannot have the name of a tileset");
    if (scope.endless) layer["values"].fail("a layer of values needs a finite map");
    const auto tileset = Tileset::create(std::move(settings));
    const auto index = tileset ? scope.palette.add_listed(*tileset) : tileset.error();
    if (index) look.value_tileset = *index;
    if (!index) layer["values"].fail(index.error().message);
}

LayerLook read_look(Scope& scope, const Value& layer) {
    LayerLook look{.class_name = layer["class"].text(),
                   .properties = layer["properties"].attributes()};
    look.style.visible = layer["visible"].flag();
    look.style.opacity = layer["opacity"].number();
    look.style.offset = read_pair(layer["offset"], {});
    look.style.parallax = read_pair(layer["parallax"], {1, 1});
    look.style.tint = read_color(layer["tint"]);
    look.style.blend = static_cast<BlendMode>(layer["blend"].choice());
    if (layer.has("values")) read_values(scope, layer, look);
    return look;
}

}  // namespace

Type layer_type() {
    const Type meaning = record_of({{"name", Is::text, "Also its class in collision."},
                                    {"color", Is::text, "For editors.", "white"}});
    return either_of(
        {Is::text,
         record_of({
             {"name", Is::text, "What steps call it.", required},
             {"class", Is::text, "For your game."},
             {"visible", Is::flag, "Whether it is drawn.", "true"},
             {"opacity", number_from(0, 1), "1 is opaque.", "1"},
             {"offset", list_of(Is::number), "[x, y], in pixels."},
             {"parallax", list_of(Is::number), "[x, y]: how fast it moves with the camera."},
             {"tint", Is::text, "A colour that multiplies its pictures.", "white"},
             {"blend", choice_of({blend_names.begin(), blend_names.end()}),
              "How it mixes with what is beneath it.", "normal"},
             {"properties", table_of(Is::text, Is::attribute), "For your game."},
             {"values", table_of(whole_from(1, Tile::max_id), meaning),
              "Makes it a layer of numbers, as LDtk's IntGrid is. Steps place one as the tile "
              "`LAYER NUMBER`, or by its name."},
         })});
}

void read_layers(Scope& scope, const Value& recipe, RecipeProgram& program) {
    for (const Value& layer : recipe["layers"].items()) {
        const bool is_plain = layer.node().kind != DocumentNode::Kind::table;
        const std::string name = (is_plain ? layer : layer["name"]).text();
        scope.layer(name, layer.node().where());
        if (!is_plain) program.layer_looks[name] = read_look(scope, layer);
    }
    scope.layers_are_listed = recipe.has("layers");
    if (recipe.has("background")) program.background = read_color(recipe["background"]);
    program.is_isometric = recipe["grid"].choice() == 1;
    if (program.is_isometric && scope.endless)
        recipe["grid"].fail("an isometric grid needs a finite map");
}

}  // namespace tileloom::recipe
