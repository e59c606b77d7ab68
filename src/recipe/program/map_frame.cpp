#include "program/map_frame.hpp"

#include <algorithm>

#include <tileloom/autotile/corner_fit.hpp>
#include <tileloom/core/version.hpp>

namespace tileloom::recipe {
namespace {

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

Projection projection_of(const RecipeProgram& program, Size size) {
    if (!program.is_isometric) return {.cell_size = program.tile_size};
    // As in Tiled, the leftmost corner of the diamond is at pixel 0.
    const std::int64_t left = std::int64_t{size.height} * program.tile_size.width / 2;
    return {GridKind::isometric, program.tile_size, {static_cast<double>(left), 0}};
}

/// The tilesets of layers of values are left out, and their tiles are empty.
Status add_tiles(const RecipeProgram& program, MapFrame& frame) {
    std::vector<std::optional<std::uint32_t>> indices;
    for (const auto& tileset : program.palette.tilesets()) {
        const bool holds_values = std::ranges::any_of(program.layer_looks, [&](const auto& entry) {
            return entry.second.value_tileset == indices.size();
        });
        indices.emplace_back();
        if (holds_values) continue;
        const auto added = frame.map.add_tileset(tileset);
        if (!added) return added.error();
        indices.back() = *added;
    }
    for (const Sprite& sprite : program.palette.sprites()) {
        const auto index = indices[sprite.tileset];
        frame.tiles.push_back(index ? *Tile::pack(sprite.sheet_id, *index, sprite.orientation)
                                    : Tile{});
    }
    return {};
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

/// Those of the pieces' object layers that lie on that side of a tile layer, or above them all.
void add_piece_object_layers(const RecipeProgram& program, std::optional<rules::Labels> beside,
                             bool is_below, MapFrame& frame) {
    for (std::size_t index = 0; index < frame.piece_layers.size(); ++index) {
        const PieceObjectLayer& own = program.piece_object_layers[index];
        if (own.beside != beside || own.is_below != is_below) continue;
        std::string name = own.name;
        while (frame.map.find_layer(name) != nullptr || program.layer_looks.contains(name) ||
               name == "entities" || name == "blocked" || name == "collision")
            name += '_';
        Layer* layer = frame.piece_layers[index] = *frame.map.add_object_layer({name});
        layer->style = own.style;
        layer->objects()->draw_order = own.draw_order;
    }
}

bool is_grid_of_rules(const RecipeProgram& program, rules::Labels labels) {
    return std::ranges::any_of(program.dressings, [&](const auto& dressing) {
        const auto link = std::ranges::find(dressing->links, labels, &Dressing::Link::labels);
        return link != dressing->links.end() && link->has_values;
    });
}

/// The layers of LDtk's rules that lie under that one of the recipe's, with no planes yet.
Status add_parts_under(const RecipeProgram& program, std::size_t place, MapFrame& frame) {
    for (const auto& dressing : program.dressings) {
        for (const Dressing::Part& part : dressing->parts) {
            if (!dressing->has_planes || part.place != place) continue;
            const Result<Layer*> grid = add_part(frame.map, part);
            if (!grid) return grid.error();
            for (const Dressing::Link& link : dressing->links) {
                if (*grid == nullptr || link.name != (*grid)->name) continue;
                const std::size_t index =
                    std::ranges::find(program.layers, link.labels) - program.layers.begin();
                const LayerLook& look = program.look_of(program.layer_names[index]);
                (*grid)->values()->legend.insert(look.legend.begin(), look.legend.end());
                (*grid)->class_name = look.class_name;
                (*grid)->properties = look.properties;
                frame.layers[index] = *grid;
            }
        }
    }
    return {};
}

/// Windows must all have the same layers. A finite map gets only the planes that it needs.
Status add_layers(const RecipeProgram& program, MapFrame& frame) {
    frame.layers.resize(program.layers.size());
    for (std::size_t index = 0;; ++index) {
        if (Status added = program.reach ? Status() : add_parts_under(program, index, frame);
            !added)
            return added;
        if (index == program.layers.size()) return {};
        const rules::Labels labels = program.layers[index];
        add_piece_object_layers(program, labels, true, frame);
        if (program.reach || (labels != program.no_labels && !is_grid_of_rules(program, labels))) {
            const auto layer = add_recipe_layer(frame.map, program, program.layer_names[index]);
            if (!layer) return layer.error();
            frame.layers[index] = *layer;
        }
        add_piece_object_layers(program, labels, false, frame);
    }
}

}  // namespace

Result<Layer*> add_recipe_layer(Map& map, const RecipeProgram& program, const std::string& name) {
    const LayerLook& look = program.look_of(name);
    // A window of an endless world has no rim, since the next window covers it.
    const bool has_rim = look.is_dual && !program.reach;
    const auto add_tiles_of_look = [&] {
        const Rect with_rim{0, 0, map.size().width + 1, map.size().height + 1};
        return has_rim ? map.add_tile_layer({name}, {.bounds = with_rim})
                       : map.add_tile_layer({name});
    };
    auto added = look.value_tileset ? map.add_value_layer({name}) : add_tiles_of_look();
    if (!added) return added;
    Layer& layer = **added;
    layer.class_name = look.class_name;
    layer.style = look.style;
    if (look.is_dual)
        layer.style.offset = look.style.offset + detail::dual_offset(map.projection());
    // The picture would otherwise grow by the half cell that the layer sticks out.
    if (has_rim) map.frame = enclosing_rect(map.projection().bounds(Rect::at({}, map.size())));
    layer.properties = look.properties;
    if (ValueLayer* values = layer.values())
        *values = {map.projection().logical_cell_size(), Grid<std::int32_t>(map.size()),
                   look.legend};
    return added;
}

CollisionLayerSettings collision_settings(const RecipeProgram& program, std::string name,
                                          const Layer* blocked) {
    CollisionLayerSettings settings{std::move(name)};
    settings.outlines = program.collision_as == CollisionAs::outlines;
    if (blocked != nullptr && program.collision_from == CollisionFrom::walkable)
        settings.from = blocked->name;
    return settings;
}

Result<MapFrame> MapFrame::create(const RecipeProgram& program, std::uint64_t seed,
                                  std::optional<Rect> area) {
    const Size size = area ? area->size() : program.size;
    auto map = Map::create({size, projection_of(program, size), !area});
    if (!map) return map.error();
    MapFrame frame{*std::move(map), {Tile{}}};
    frame.map.properties = properties_of(program, seed, area);
    frame.map.background = program.background;
    if (const Status added = add_tiles(program, frame); !added) return added.error();
    frame.originals = program.piece_objects;
    if (area) frame.piece_layers.resize(program.piece_object_layers.size());
    if (const Status added = add_layers(program, frame); !added) return added.error();
    // As in LDtk, art that sticks out does not make the picture larger.
    if (area && program.no_labels)
        frame.map.frame = enclosing_rect(frame.map.projection().bounds(Rect::at({}, size)));
    add_piece_object_layers(program, {}, false, frame);
    if (!program.blueprints.empty())
        frame.entities = *frame.map.add_object_layer({frame.free_name("entities")});
    if (program.walkable) {
        if (const Status added = add_blocked(program, frame); !added) return added.error();
    }
    return frame;
}

MapObject MapFrame::object_of(const LevelEntity& entity, Point origin) const {
    const Vec2 cell = to_vec2(map.projection().logical_cell_size());
    MapObject object{.name = entity.id,
                     .class_name = entity.class_name,
                     .shape = {.kind = ShapeKind::point,
                               .position = (entity.transform.position - to_vec2(origin)) * cell},
                     .properties = to_properties(entity.properties)};
    for (const Property& property : entity.typed_properties) object.properties.set(property);
    if (entity.sprite != no_sprite) object.tile = tiles.at(entity.sprite + 1);
    if (entity.original && *entity.original < originals.size()) {
        const MapObject& original = originals[*entity.original].object;
        const Vec2 marker = object.shape.position;
        object.shape = original.shape;
        object.shape.position = marker + original.shape.position;
        object.visible = original.visible;
        object.opacity = original.opacity;
        object.text = original.text;
        return object;
    }
    if (object.tile.empty()) return object;
    // A tall picture stands on the bottom of its cell, as in a tile layer.
    const Vec2 size =
        to_vec2(map.tilesets()[object.tile.tileset()]->picture(object.tile.id()).source.size()) *
        entity.transform.scale;
    const Vec2 to_foot{-size.x / 2, map.projection().cell_size.height / 2.0};
    object.shape = {.kind = ShapeKind::tile,
                    .position = object.shape.position +
                                (map.projection().logical_offset(to_foot) - Vec2{0, size.y}),
                    .size = size,
                    .anchor = {0, 1}};
    return object;
}

Layer* MapFrame::layer_of(const LevelEntity& entity) const {
    if (!entity.original || *entity.original >= originals.size()) return entities;
    const std::optional<std::size_t> own = originals[*entity.original].layer;
    return own && *own < piece_layers.size() ? piece_layers[*own] : entities;
}

std::string MapFrame::free_name(std::string name) const {
    while (map.find_layer(name) != nullptr || map.tilesets().index_of(name)) name += '_';
    return name;
}

}  // namespace tileloom::recipe
