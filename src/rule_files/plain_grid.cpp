#include <tileloom/formats/plain_grid.hpp>

#include <algorithm>

#include <tileloom/core/lists.hpp>
#include <tileloom/files/json/printer.hpp>
#include <tileloom/files/json/properties.hpp>
#include <tileloom/files/text/escape.hpp>
#include <tileloom/map_files/grid/grid_contents.hpp>
#include <tileloom/recipe/tiles.hpp>

namespace tileloom {
namespace {

using formats::GridContents;
using formats::json_string;
using formats::RowReader;
using formats::rows_of;
using formats::TextOutput;

Error no_such_layer(std::size_t layer) {
    return {ErrorCode::invalid_input, fmt::format("there is no layer {}", layer)};
}

RowReader rows_of(const TileModel& model, const Tiling& tiling, std::size_t layer) {
    return [&, layer](std::int32_t y, std::span<SpriteIndex> row) {
        read_sprites(model, tiling, layer, y, row);
    };
}

RowReader rows_of(const Level& level, std::size_t layer) {
    if (!level.layers[layer].area().empty()) return rows_of(level.layers[layer], no_sprite);
    return [](std::int32_t, std::span<SpriteIndex> row) { std::ranges::fill(row, no_sprite); };
}

void write_room(TextOutput& out, const wfc::Room& room) {
    out.print(R"({{"id": {}, "class": "room", "x": {}.5, "y": {}.5, "properties": {{)",
              json_string(name_of(room)), room.cell.x, room.cell.y);
    formats::Separator comma(", ");
    for (const auto& [name, value] : measures_of(room))
        out.print(R"({}"{}": {})", comma(), name, value);
    out.write("}}");
}

void write_level_entity(TextOutput& out, const LevelEntity& entity) {
    namespace json = formats::json;
    json::Object properties;
    for (const auto& [name, attribute] : entity.properties)
        properties.push_back(
            {name, std::visit([](const auto& value) { return json::Value(value); }, attribute)});
    for (auto& member : json::to_json(entity.typed_properties)) {
        if (!entity.properties.contains(member.key)) properties.push_back(std::move(member));
    }
    json::Object members{{"id", entity.id},
                         {"class", entity.class_name},
                         {"x", entity.transform.position.x},
                         {"y", entity.transform.position.y}};
    if (entity.sprite != no_sprite) members.push_back({"tile", entity.sprite});
    members.push_back({"properties", std::move(properties)});
    out.write(json::to_text(std::move(members)));
}

}  // namespace

Status write_csv(const TileModel& model, const Tiling& tiling, std::size_t layer,
                 const ByteSink& sink) {
    if (layer >= model.layers.size()) return no_such_layer(layer);
    return formats::write_table(tiling.tiles.size(), rows_of(model, tiling, layer), sink);
}

Status write_csv(const Level& level, std::size_t layer, const ByteSink& sink) {
    if (layer >= level.layers.size()) return no_such_layer(layer);
    return formats::write_table(level.area.size(), rows_of(level, layer), sink);
}

Status write_plain_grid(const TileModel& model, const Tiling& tiling, const ByteSink& sink) {
    GridContents grid{Rect::at(tiling.origin, tiling.tiles.size()), tiling.seed, tiling.wrap,
                      mapped(model.sprites, &Sprite::name)};
    grid.rules_hash = tiling.rules_hash;
    for (std::size_t layer = 0; layer < model.layers.size(); ++layer)
        grid.layers.emplace_back(model.layers[layer].name, rows_of(model, tiling, layer));
    const std::vector<std::uint8_t> is_floor = floor_table(model);
    if (!model.floor.empty()) {
        grid.walkable = [&](std::int32_t y, std::span<std::int32_t> row) {
            std::ranges::transform(tiling.tiles.row(y), row.begin(),
                                   [&](wfc::TileIndex tile) { return is_floor[tile]; });
        };
    }
    const auto rooms = tiling.rooms ? std::span(tiling.rooms->kept) : std::span<const wfc::Room>();
    grid.entity_count = rooms.size();
    grid.write_entity = [&](TextOutput& out, std::size_t index) { write_room(out, rooms[index]); };
    return formats::write_contents(grid, sink);
}

Status write_plain_grid(const Recipe& recipe, const Level& level, const ByteSink& sink) {
    if (level.layers.size() != recipe.layer_names().size())
        return Error(ErrorCode::invalid_input, "the level was not made by this recipe");
    GridContents grid{level.area, level.seed, recipe.wraps(),
                      mapped(recipe.sprites(), &Sprite::name)};
    grid.rules_hash = recipe.rules_hash();
    for (std::size_t layer = 0; layer < level.layers.size(); ++layer)
        grid.layers.emplace_back(recipe.layer_names()[layer], rows_of(level, layer));
    if (level.walkable) grid.walkable = rows_of(*level.walkable, 0);
    grid.entity_count = level.entities.size();
    grid.write_entity = [&](TextOutput& out, std::size_t index) {
        write_level_entity(out, level.entities[index]);
    };
    return formats::write_contents(grid, sink);
}

}  // namespace tileloom
