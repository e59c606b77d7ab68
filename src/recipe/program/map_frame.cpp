#include "program/map_frame.hpp"

#include <tileloom/core/version.hpp>

namespace tileloom::recipe {
namespace {

Properties to_properties(const rules::Attributes& attributes) {
    std::vector<Property> properties;
    properties.reserve(attributes.size());
    for (const auto& [name, attribute] : attributes)
        properties.push_back(
            {name, std::visit([](const auto& value) { return PropertyValue(value); }, attribute)});
    return Properties(std::move(properties));
}

/// One translucent red tile, so that the layer can be looked at in an editor.
Result<std::shared_ptr<const Tileset>> make_blocked_tileset(const std::string& name, Size cell,
                                                            bool with_box) {
    TileData tile{.class_name = "blocked", .properties = {{"collides", true}}};
    if (with_box)
        tile.collision.push_back(
            {.id = 1, .class_name = "blocked", .shape = {.size = to_vec2(cell)}});
    return Tileset::create({.name = name,
                            .sheet = ImageSource{.size = cell,
                                                 .pixels = std::make_shared<const Image>(
                                                     cell, Color{224, 32, 32, 128})},
                            .tile_size = cell,
                            .tiles = {{0, tile}}});
}

Properties properties_of(const RecipeProgram& program, std::uint64_t seed,
                         std::optional<Rect> area) {
    Properties properties = to_properties(program.properties);
    // Text, because Tiled's integers have 32 bits.
    properties.set({"seed", std::to_string(seed)});
    properties.set({"generator_version", std::int64_t{generator_version}});
    if (!program.reach) return properties;
    if (area) {
        properties.set({"region_x", std::int64_t{area->x}});
        properties.set({"region_y", std::int64_t{area->y}});
    }
    properties.set({"rules_hash", program.hash});
    return properties;
}

Status add_blocked(const RecipeProgram& program, MapFrame& frame) {
    const std::string name = frame.free_name("blocked");
    const auto tileset = make_blocked_tileset(name, program.tile_size,
                                              program.collision_from == CollisionFrom::walkable);
    const Result<std::uint32_t> index = tileset ? frame.map.add_tileset(*tileset) : tileset.error();
    const Result<Layer*> layer = index ? frame.map.add_tile_layer({name}) : index.error();
    if (!layer) return layer.error();
    frame.blocking = {*Tile::pack(0, *index), Tile{}};
    frame.blocked = *layer;
    frame.blocked->style.visible = false;
    return {};
}

}  // namespace

Result<MapFrame> MapFrame::create(const RecipeProgram& program, std::uint64_t seed,
                                  std::optional<Rect> area) {
    auto map =
        Map::create({area ? area->size() : program.size, {.cell_size = program.tile_size}, !area});
    if (!map) return map.error();
    MapFrame frame{*std::move(map), {Tile{}}};
    frame.map.properties = properties_of(program, seed, area);
    for (const Sprite& sprite : program.palette.sprites())
        frame.tiles.push_back(*Tile::pack(sprite.sheet_id, sprite.tileset, sprite.orientation));
    for (const auto& tileset : program.palette.tilesets()) {
        if (const auto added = frame.map.add_tileset(tileset); !added) return added.error();
    }
    for (const std::string& name : program.layer_names) {
        const auto layer = frame.map.add_tile_layer({name});
        if (!layer) return layer.error();
        frame.layers.push_back(*layer);
    }
    if (!program.blueprints.empty())
        frame.entities = *frame.map.add_object_layer({frame.free_name("entities")});
    if (program.walkable) {
        if (const Status added = add_blocked(program, frame); !added) return added.error();
    }
    return frame;
}

MapObject MapFrame::object_of(const LevelEntity& entity, Point origin) const {
    const Vec2 cell = to_vec2(map.projection().cell_size);
    MapObject object{.name = entity.id,
                     .class_name = entity.class_name,
                     .shape = {.kind = ShapeKind::point,
                               .position = (entity.transform.position - to_vec2(origin)) * cell},
                     .properties = to_properties(entity.properties)};
    if (entity.sprite == no_sprite) return object;
    // A tall picture stands on the bottom of its cell, as in a tile layer.
    object.tile = tiles.at(entity.sprite + 1);
    const Vec2 size =
        to_vec2(map.tilesets()[object.tile.tileset()]->picture(object.tile.id()).source.size()) *
        entity.transform.scale;
    object.shape = {.kind = ShapeKind::tile,
                    .position = object.shape.position + Vec2{-size.x / 2, cell.y / 2 - size.y},
                    .size = size,
                    .anchor = {0, 1}};
    return object;
}

std::string MapFrame::free_name(std::string name) const {
    while (map.find_layer(name) != nullptr || map.tilesets().index_of(name)) name += '_';
    return name;
}

}  // namespace tileloom::recipe
