#include <algorithm>
#include <numeric>
#include <unordered_map>

#include <tileloom/collision/geometry.hpp>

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

/// The extra row and column of a layer on the dual grid.
void write_rim(TileLayer& layer, const rules::Raster<std::uint16_t>& labels,
               const recipe::LayerLook& look, std::span<const Tile> tile_of) {
    constexpr std::array<Point, 3> steps{{{1, 0}, {0, 1}, {1, 1}}};
    const auto carry_on = [&](Point cell, std::size_t way) {
        const auto rim = look.dual_rim.find(labels[labels.area().origin() + cell]);
        if (rim != look.dual_rim.end())
            static_cast<void>(layer.set_tile(cell + steps[way], tile_of[rim->second[way]]));
    };
    const Point last{labels.area().width - 1, labels.area().height - 1};
    for (std::int32_t y = 0; y <= last.y; ++y) carry_on({last.x, y}, 0);
    for (std::int32_t x = 0; x <= last.x; ++x) carry_on({x, last.y}, 1);
    carry_on(last, 2);
}

void write_entities(const recipe::MapFrame& frame, const Level& level) {
    const std::vector<LevelEntity>& entities = level.entities;
    std::unordered_map<std::string_view, std::uint32_t> ids;
    const auto resolve = [&](PropertyValue& value) {
        auto* reference = std::get_if<ObjectRef>(&value);
        if (reference == nullptr) return;
        for (std::size_t index = ids.size(); index < entities.size(); ++index)
            ids.emplace(entities[index].id, static_cast<std::uint32_t>(index + 1));
        if (const auto id = ids.find(reference->source_id); id != ids.end())
            *reference = {id->second};
    };
    // The objects of a piece keep the order in which its editor draws them.
    std::vector<std::uint32_t> order(entities.size());
    std::iota(order.begin(), order.end(), 0);
    if (!frame.originals.empty()) {
        std::ranges::sort(order, {}, [&](std::uint32_t index) {
            const LevelEntity& entity = entities[index];
            return std::pair(entity.sprite == no_sprite ? 0 : entity.original.value_or(0), index);
        });
    }
    frame.entities->objects()->objects.reserve(entities.size());
    for (const std::uint32_t index : order) {
        MapObject object = frame.object_of(entities[index], level.area.origin());
        object.id = index + 1;
        if (!entities[index].typed_properties.empty())
            object.properties = recipe::with_values_changed(object.properties, resolve);
        frame.layer_of(entities[index])->objects()->objects.push_back(std::move(object));
    }
}

Status fill(recipe::MapFrame& frame, const RecipeProgram& program, const Level& level) {
    const std::vector<Sprite>& sprites = program.palette.sprites();
    for (std::size_t index = 0; index < level.layers.size(); ++index) {
        if (!frame.layers[index]) continue;
        const recipe::LayerLook& look = program.look_of(program.layer_names[index]);
        if (ValueLayer* values = frame.layers[index]->values()) {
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
        if (look.is_dual && !program.reach)
            write_rim(*frame.layers[index]->tiles(), level.layers[index], look, frame.tiles);
    }
    if (frame.entities != nullptr) write_entities(frame, level);
    if (frame.blocked == nullptr || !level.walkable) return {};
    return write_tiles(*frame.blocked->tiles(), *level.walkable, frame.blocking);
}

/// The rules run again, since only they can give the map what LDtk needs to edit it.
Status dress_map(Map& map, const RecipeProgram& program, const Level& level, const Job& job) {
    for (const auto& dressing : program.dressings) {
        if (!dressing->has_planes || program.reach) continue;
        for (const Property& biome : dressing->blank->properties) map.properties.set(biome);
        const DressOptions options =
            dressing->options(recipe::seed_of_attempt(level.seed, level.retries));
        if (const auto drawn = dress(map, dressing->rules, options, {.stop = job.stop}); !drawn)
            return drawn.error();
    }
    return {};
}

/// Merged windows get their collision anew, since shapes run across the borders.
void record(const CollisionLayerSettings& collision, Properties& properties) {
    properties.set({"collision_layer", collision.name});
    if (collision.from) properties.set({"collision_from", *collision.from});
    if (collision.outlines) properties.set({"collision_outlines", true});
}

}  // namespace

Result<Map> to_map(const Recipe& recipe, const Level& level, const Job& job) {
    const RecipeProgram& program = RecipeProgram::of(recipe);
    if (level.layers.size() != program.layers.size())
        return Error(ErrorCode::invalid_input, "the level was not made by this recipe");
    auto frame = recipe::MapFrame::create(program, level.seed, level.area);
    if (!frame) return frame.error();
    if (const Status filled = fill(*frame, program, level); !filled) return filled.error();
    if (const Status drawn = dress_map(frame->map, program, level, job); !drawn)
        return drawn.error();
    if (job.stop.stop_requested()) return cancellation();
    if (program.collision_from == recipe::CollisionFrom::nothing) return std::move(frame->map);

    const CollisionLayerSettings collision =
        recipe::collision_settings(program, frame->free_name("collision"), frame->blocked);
    if (const Status added = add_collision_layer(frame->map, collision, job); !added)
        return added.error();
    if (program.reach) record(collision, frame->map.properties);
    return std::move(frame->map);
}

}  // namespace tileloom
