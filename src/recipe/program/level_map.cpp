#include <algorithm>

#include <tileloom/collision/geometry.hpp>
#include <tileloom/collision/outlines.hpp>
#include <tileloom/core/version.hpp>

#include "program/program.hpp"

namespace tileloom {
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

class LevelMapper {
public:
    LevelMapper(const RecipeProgram& program, const Level& level, Map& map)
        : program_(program), level_(level), map_(map) {
        tiles_.emplace_back();
        for (const Sprite& sprite : program.palette.sprites())
            tiles_.push_back(*Tile::pack(sprite.sheet_id, sprite.tileset, sprite.orientation));
    }

    Status fill() {
        for (const auto& tileset : program_.palette.tilesets()) {
            if (const auto added = map_.add_tileset(tileset); !added) return added.error();
        }
        for (std::size_t index = 0; index < level_.layers.size(); ++index) {
            const auto layer = add_tiles(program_.layer_names[index], level_.layers[index], tiles_);
            if (!layer) return layer.error();
        }
        if (!program_.blueprints.empty()) add_entities();
        if (level_.walkable) {
            if (Status added = add_blocked(*level_.walkable); !added) return added;
        }
        return program_.collision_from == recipe::CollisionFrom::nothing ? Status()
                                                                         : add_collision();
    }

private:
    /// The recipe's own layers keep their names.
    std::string free_name(std::string name) const {
        while (map_.find_layer(name) != nullptr || map_.tilesets().index_of(name)) name += '_';
        return name;
    }

    template <typename Value>
    Result<Layer*> add_tiles(const std::string& name, const rules::Raster<Value>& values,
                             std::span<const Tile> tile_of) {
        auto layer = map_.add_tile_layer({name});
        if (!layer) return layer;
        const Rect area = values.area();
        const std::int32_t band = (*layer)->tiles()->chunk_size().height;
        std::vector<Tile> tiles;
        for (std::int32_t down = 0; down < area.height; down += band) {
            const Rect rows = intersection({area.x, area.y + down, area.width, band}, area);
            tiles.resize(rows.size().area());
            std::ranges::transform(
                values.cells().subspan(values.index_of(rows.origin()), tiles.size()), tiles.begin(),
                [&](Value value) { return value < tile_of.size() ? tile_of[value] : Tile{}; });
            if (const Status written =
                    (*layer)->tiles()->write(Rect::at({0, down}, rows.size()), tiles);
                !written)
                return written.error();
        }
        return layer;
    }

    void add_entities() {
        std::vector<MapObject>& objects =
            (*map_.add_object_layer({free_name("entities")}))->objects()->objects;
        const Vec2 cell = to_vec2(program_.tile_size);
        for (const LevelEntity& entity : level_.entities) {
            MapObject& object = objects.emplace_back(MapObject{
                .id = ++last_id_,
                .name = entity.id,
                .class_name = entity.class_name,
                .shape = {.kind = ShapeKind::point,
                          .position =
                              (entity.transform.position - to_vec2(level_.area.origin())) * cell},
                .properties = to_properties(entity.properties)});
            if (entity.sprite == no_sprite) continue;
            // A tall picture stands on the bottom of its cell, as in a tile layer.
            object.tile = tiles_.at(entity.sprite + 1);
            const Vec2 size = to_vec2(map_.tilesets()[object.tile.tileset()]
                                          ->picture(object.tile.id())
                                          .source.size()) *
                              entity.transform.scale;
            object.shape = {
                .kind = ShapeKind::tile,
                .position = object.shape.position + Vec2{-size.x / 2, cell.y / 2 - size.y},
                .size = size,
                .anchor = {0, 1}};
        }
    }

    Status add_blocked(const rules::Mask& walkable) {
        const bool collides = program_.collision_from == recipe::CollisionFrom::walkable;
        const std::string name = free_name("blocked");
        const auto tileset = make_blocked_tileset(name, program_.tile_size, collides);
        const Result<std::uint32_t> index = tileset ? map_.add_tileset(*tileset) : tileset.error();
        if (!index) return index.error();
        const auto layer = add_tiles(name, walkable, std::array{*Tile::pack(0, *index), Tile{}});
        if (!layer) return layer.error();
        (*layer)->style.visible = false;
        if (collides) collision_.layers = {(*layer)->id()};
        return {};
    }

    Status add_collision() {
        std::vector<MapObject> objects;
        const auto add = [&](const std::string& class_name, Shape shape, bool one_way) {
            objects.push_back(
                {.id = ++last_id_, .class_name = class_name, .shape = std::move(shape)});
            if (one_way) objects.back().properties.set({std::string(one_way_property), true});
        };
        if (program_.collision_as == recipe::CollisionAs::outlines) {
            const auto outlines = trace_outlines(map_, collision_);
            if (!outlines) return outlines.error();
            for (const Outline& loop : outlines->loops)
                add(loop.class_name, shape_along(ShapeKind::polygon, loop.points), false);
            for (const Outline& edge : outlines->one_way_edges)
                add(edge.class_name, shape_along(ShapeKind::polyline, edge.points), true);
        } else {
            const auto geometry = extract_collision(map_, collision_);
            if (!geometry) return geometry.error();
            for (const CollisionRect& rect : geometry->rects)
                add(rect.class_name, {.position = rect.box.origin(), .size = rect.box.size()},
                    rect.one_way);
            for (const CollisionShape& part : geometry->shapes)
                add(part.class_name, part.shape, part.one_way);
        }
        if (objects.empty() && collision_.layers.empty()) return {};
        Layer& layer = **map_.add_object_layer({free_name("collision")});
        layer.style.visible = false;
        layer.objects()->objects = std::move(objects);
        return {};
    }

    static Shape shape_along(ShapeKind kind, std::vector<Vec2> points) {
        const Vec2 first = points.front();
        for (Vec2& point : points) point = point - first;
        return {.kind = kind, .position = first, .points = std::move(points)};
    }

    const RecipeProgram& program_;
    const Level& level_;
    Map& map_;
    std::vector<Tile> tiles_;  ///< By label.
    CollisionOptions collision_;
    std::uint32_t last_id_ = 0;
};

}  // namespace

Result<Map> to_map(const Recipe& recipe, const Level& level) {
    const RecipeProgram& program = RecipeProgram::of(recipe);
    if (level.layers.size() != program.layers.size())
        return Error(ErrorCode::invalid_input, "the level was not made by this recipe");
    auto map = Map::create({level.area.size(), {.cell_size = program.tile_size}});
    if (!map) return map;
    map->properties = to_properties(program.properties);
    // Text, because Tiled's integers have 32 bits.
    map->properties.set({"seed", std::to_string(level.seed)});
    map->properties.set({"generator_version", std::int64_t{generator_version}});
    if (program.reach) {
        map->properties.set({"region_x", std::int64_t{level.area.x}});
        map->properties.set({"region_y", std::int64_t{level.area.y}});
        map->properties.set({"rules_hash", program.hash});
    }
    if (const Status filled = LevelMapper(program, level, *map).fill(); !filled)
        return filled.error();
    return map;
}

}  // namespace tileloom
