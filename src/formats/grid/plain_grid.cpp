#include <tileloom/formats/plain_grid.hpp>

#include <algorithm>
#include <functional>

#include <tileloom/core/version.hpp>

#include "grid/map_grid.hpp"
#include "json/printer.hpp"
#include "text/escape.hpp"
#include "text/text_output.hpp"

namespace tileloom {
namespace {

using formats::json_string;
using formats::Separator;
using formats::TextOutput;

/// Fills in a row of numbers, counting rows from 0.
using RowReader = std::function<void(std::int32_t y, std::span<std::int32_t> row)>;

struct GridContents {
    Rect area;
    std::uint64_t seed = 0;
    bool wrap = false;
    std::span<const Sprite> sprites;
    std::vector<std::pair<std::string, RowReader>> layers;
    RowReader walkable;  ///< May be empty.
    std::size_t entity_count = 0;
    std::function<void(TextOutput&, std::size_t index)> write_entity;
    std::string_view rules_hash;  ///< Empty unless it is a window on an endless map.
};

void write_rows(TextOutput& out, Size size, const RowReader& read_row) {
    std::vector<std::int32_t> row(size.width);
    Separator comma(",");
    out.print("[");
    for (std::int32_t y = 0; y < size.height && out.ok(); ++y) {
        read_row(y, row);
        out.print("{}\n      [", comma());
        out.numbers<std::int32_t>(row);
        out.print("]");
    }
    out.print("\n    ]");
}

Status write_contents(const GridContents& grid, const ByteSink& sink) {
    TextOutput out(sink);
    out.print("{{\n  \"version\": {}, \"x\": {}, \"y\": {}, \"width\": {}, \"height\": {},\n",
              formats::plain_grid_version, grid.area.x, grid.area.y, grid.area.width,
              grid.area.height);
    out.print("  \"seed\": {}, \"generator_version\": {}, \"wrap\": {},\n", grid.seed,
              generator_version, grid.wrap);
    if (!grid.rules_hash.empty())
        out.print("  \"rules_hash\": {},\n", json_string(grid.rules_hash));
    out.write("  \"tiles\": [");
    Separator between_names(", ");
    for (const Sprite& sprite : grid.sprites)
        out.print("{}{}", between_names(), json_string(sprite.name));

    out.print("],\n  \"layers\": [");
    Separator between_layers(",");
    for (const auto& [name, read_row] : grid.layers) {
        out.print("{}\n    {{\"name\": {}, \"rows\": ", between_layers(), json_string(name));
        write_rows(out, grid.area.size(), read_row);
        out.print("}}");
    }
    out.print("\n  ],\n");

    if (grid.walkable) {
        out.print("  \"walkable\": ");
        write_rows(out, grid.area.size(), grid.walkable);
        out.print(",\n");
    }
    out.print("  \"entities\": [");
    for (std::size_t index = 0; index < grid.entity_count && out.ok(); ++index) {
        out.write(index == 0 ? "\n    " : ",\n    ");
        grid.write_entity(out, index);
    }
    out.write(grid.entity_count == 0 ? "]\n}\n" : "\n  ]\n}\n");
    return out.finish();
}

Status write_table(Size size, const RowReader& read_row, const ByteSink& sink) {
    TextOutput out(sink);
    std::vector<std::int32_t> row(size.width);
    for (std::int32_t y = 0; y < size.height && out.ok(); ++y) {
        read_row(y, row);
        out.numbers<std::int32_t>(row);
        out.print("\n");
    }
    return out.finish();
}

Error no_such_layer(std::size_t layer) {
    return {ErrorCode::invalid_input, fmt::format("there is no layer {}", layer)};
}

RowReader rows_of(const TileModel& model, const Tiling& tiling, std::size_t layer) {
    return [&, layer](std::int32_t y, std::span<SpriteIndex> row) {
        read_sprites(model, tiling, layer, y, row);
    };
}

template <typename T>
RowReader rows_of(const rules::Raster<T>& values, std::int32_t offset) {
    return [&values, offset](std::int32_t y, std::span<std::int32_t> row) {
        std::ranges::transform(values.row(values.area().y + y), row.begin(),
                               [&](T value) { return value + offset; });
    };
}

void write_room(TextOutput& out, const wfc::Room& room) {
    out.print(R"({{"id": {}, "class": "room", "x": {}.5, "y": {}.5, )", json_string(name_of(room)),
              room.cell.x, room.cell.y);
    out.print(
        R"("properties": {{"cells": {}, "left": {}, "top": {}, "width": {}, "height": {}}}}})",
        room.cell_count, room.bounds.x, room.bounds.y, room.bounds.width, room.bounds.height);
}

void write_level_entity(TextOutput& out, const LevelEntity& entity) {
    namespace json = formats::json;
    json::Object properties;
    for (const auto& [name, attribute] : entity.properties)
        properties.push_back(
            {name, std::visit([](const auto& value) { return json::Value(value); }, attribute)});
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
    return write_table(tiling.tiles.size(), rows_of(model, tiling, layer), sink);
}

Status write_csv(const Level& level, std::size_t layer, const ByteSink& sink) {
    if (layer >= level.layers.size()) return no_such_layer(layer);
    return write_table(level.area.size(), rows_of(level.layers[layer], no_sprite), sink);
}

Status write_plain_grid(const TileModel& model, const Tiling& tiling, const ByteSink& sink) {
    GridContents grid{Rect::at(tiling.origin, tiling.tiles.size()), tiling.seed, tiling.wrap,
                      model.sprites};
    grid.rules_hash = tiling.rules_hash;
    for (std::size_t layer = 0; layer < model.layers.size(); ++layer)
        grid.layers.emplace_back(model.layers[layer].name, rows_of(model, tiling, layer));
    std::vector<std::int32_t> is_floor(model.rules.tile_count());
    for (const wfc::TileIndex tile : model.floor) is_floor[tile] = 1;
    if (!model.floor.empty()) {
        grid.walkable = [&](std::int32_t y, std::span<std::int32_t> row) {
            std::ranges::transform(tiling.tiles.row(y), row.begin(),
                                   [&](wfc::TileIndex tile) { return is_floor[tile]; });
        };
    }
    const auto rooms = tiling.rooms ? std::span(tiling.rooms->kept) : std::span<const wfc::Room>();
    grid.entity_count = rooms.size();
    grid.write_entity = [&](TextOutput& out, std::size_t index) { write_room(out, rooms[index]); };
    return write_contents(grid, sink);
}

Status write_plain_grid(const Recipe& recipe, const Level& level, const ByteSink& sink) {
    if (level.layers.size() != recipe.layer_names().size())
        return Error(ErrorCode::invalid_input, "the level was not made by this recipe");
    GridContents grid{level.area, level.seed, false, recipe.sprites()};
    grid.rules_hash = recipe.hash();
    for (std::size_t layer = 0; layer < level.layers.size(); ++layer)
        grid.layers.emplace_back(recipe.layer_names()[layer],
                                 rows_of(level.layers[layer], no_sprite));
    if (level.walkable) grid.walkable = rows_of(*level.walkable, 0);
    grid.entity_count = level.entities.size();
    grid.write_entity = [&](TextOutput& out, std::size_t index) {
        write_level_entity(out, level.entities[index]);
    };
    return write_contents(grid, sink);
}

}  // namespace tileloom
