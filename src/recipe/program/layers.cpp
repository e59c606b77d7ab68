#include <tileloom/recipe/blend_names.hpp>

#include "program/sections.hpp"

namespace tileloom::recipe {
namespace {

Vec2 read_pair(const Value& pair, Vec2 otherwise) {
    if (!pair.present()) return otherwise;
    const std::vector<Value> parts = pair.items();
    if (parts.size() == 2) return {parts[0].number(), parts[1].number()};
    pair.fail("two numbers are needed here, as in [0.5, 1]");
    return otherwise;
}

void read_values(Scope& scope, const Value& layer, LayerLook& look) {
    const std::string name = layer["name"].text();
    for (const auto& [number, meaning] : layer["values"].entries()) {
        const std::int32_t value = number.whole();
        look.legend[value] = {meaning["name"].text(), read_color(meaning["color"])};
    }
    if (scope.palette.tilesets().index_of(name))
        layer["name"].fail("a layer of values cannot have the name of a tileset");
    if (scope.endless) layer["values"].fail("a layer of values needs a finite map");
    const auto index = scope.palette.add_values(name, look.legend, {16, 16});
    if (index) look.value_tileset = *index;
    if (!index) layer["values"].fail(index.error().message);
}

LayerLook read_look(Scope& scope, const Value& layer) {
    LayerLook look{.class_name = layer["class"].text(),
                   .properties = to_properties(layer["properties"].attributes()),
                   .is_described = true};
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

void read_grid(Scope& scope, const Value& recipe) {
    if (recipe.has("tile_size")) scope.cell_size = recipe["tile_size"].size();
    if (recipe.has("background")) scope.background = read_color(recipe["background"]);
    if (recipe.has("grid"))
        scope.grid = recipe["grid"].choice() == 1 ? GridKind::isometric : GridKind::orthogonal;
    if (scope.grid == GridKind::isometric && scope.endless)
        recipe["grid"].fail("an isometric grid needs a finite map");
}

void read_layers(Scope& scope, const Value& recipe) {
    for (const Value& layer : recipe["layers"].items()) {
        const bool is_plain = layer.node().kind != DocumentNode::Kind::table;
        const std::string name = (is_plain ? layer : layer["name"]).text();
        if (!scope.layer_looks.contains(name) &&
            !scope.insert_layer(name, scope.layers.size(), layer.node().where()))
            continue;
        if (!is_plain) scope.layer_looks[name] = read_look(scope, layer);
        scope.layer_looks[name].is_listed = true;
    }
    scope.layers_are_listed = recipe.has("layers");
}

}  // namespace tileloom::recipe
