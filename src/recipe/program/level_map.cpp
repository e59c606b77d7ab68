#include <algorithm>

#include <tileloom/collision/objects.hpp>

#include "program/map_frame.hpp"

namespace tileloom {
namespace {

template <typename Value>
Status write_tiles(TileLayer& layer, const rules::Raster<Value>& values,
                   std::span<const Tile> tile_of) {
    const Rect area = values.area();
    const std::int32_t band = layer.chunk_size().height;
    std::vector<Tile> tiles;
    for (std::int32_t down = 0; down < area.height; down += band) {
        const Rect rows = intersection({area.x, area.y + down, area.width, band}, area);
        tiles.resize(rows.size().area());
        std::ranges::transform(
            values.cells().subspan(values.index_of(rows.origin()), tiles.size()), tiles.begin(),
            [&](Value value) { return value < tile_of.size() ? tile_of[value] : Tile{}; });
        if (Status written = layer.write(Rect::at({0, down}, rows.size()), tiles); !written)
            return written;
    }
    return {};
}

Status fill(recipe::MapFrame& frame, const RecipeProgram& program, const Level& level) {
    const std::vector<Sprite>& sprites = program.palette.sprites();
    for (std::size_t index = 0; index < level.layers.size(); ++index) {
        if (ValueLayer* values = frame.layers[index]->values()) {
            const recipe::LayerLook& look = program.look_of(program.layer_names[index]);
            std::ranges::transform(level.layers[index].cells(), values->values.cells().begin(),
                                   [&](std::uint16_t label) {
                                       return value_of(
                                           label == 0 ? nullptr : &sprites.at(label - 1), look);
                                   });
            continue;
        }
        Status written =
            write_tiles(*frame.layers[index]->tiles(), level.layers[index], frame.tiles);
        if (!written) return written;
    }
    if (frame.entities != nullptr) {
        std::vector<MapObject>& objects = frame.entities->objects()->objects;
        objects.reserve(level.entities.size());
        for (const LevelEntity& entity : level.entities) {
            objects.push_back(frame.object_of(entity, level.area.origin()));
            objects.back().id = static_cast<std::uint32_t>(objects.size());
        }
    }
    if (frame.blocked == nullptr || !level.walkable) return {};
    return write_tiles(*frame.blocked->tiles(), *level.walkable, frame.blocking);
}

/// Merged windows get their collision anew, since shapes run across the borders.
void record(const CollisionLayerSettings& collision, Properties& properties) {
    properties.set({"collision_layer", collision.name});
    if (collision.from) properties.set({"collision_from", *collision.from});
    if (collision.outlines) properties.set({"collision_outlines", true});
}

}  // namespace

Result<Map> to_map(const Recipe& recipe, const Level& level) {
    const RecipeProgram& program = RecipeProgram::of(recipe);
    if (level.layers.size() != program.layers.size())
        return Error(ErrorCode::invalid_input, "the level was not made by this recipe");
    auto frame = recipe::MapFrame::create(program, level.seed, level.area);
    if (!frame) return frame.error();
    if (const Status filled = fill(*frame, program, level); !filled) return filled.error();
    if (program.collision_from == recipe::CollisionFrom::nothing) return std::move(frame->map);

    const CollisionLayerSettings collision =
        recipe::collision_settings(program, frame->free_name("collision"), frame->blocked);
    if (const Status added = add_collision_layer(frame->map, collision); !added)
        return added.error();
    if (program.reach) record(collision, frame->map.properties);
    return std::move(frame->map);
}

}  // namespace tileloom
