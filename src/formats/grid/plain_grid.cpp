#include <tileloom/formats/plain_grid.hpp>

#include <algorithm>

#include <tileloom/core/version.hpp>

#include "grid/map_grid.hpp"
#include "text/escape.hpp"
#include "text/text_output.hpp"

namespace tileloom {
namespace {

using formats::json_string;
using formats::Separator;
using formats::TextOutput;

template <typename ReadRow>
void write_rows(TextOutput& out, Size size, ReadRow read_row) {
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

void write_walkable(TextOutput& out, const TileModel& model, const Tiling& tiling) {
    std::vector<std::int32_t> walkable(model.rules.tile_count());
    for (const wfc::TileIndex tile : model.floor) walkable[tile] = 1;
    out.print("  \"walkable\": ");
    write_rows(out, tiling.tiles.size(), [&](std::int32_t y, std::span<std::int32_t> row) {
        std::ranges::transform(tiling.tiles.row(y), row.begin(),
                               [&](wfc::TileIndex tile) { return walkable[tile]; });
    });
    out.print(",\n");
}

void write_rooms(TextOutput& out, const std::vector<wfc::Room>& rooms) {
    Separator comma(",");
    for (const wfc::Room& room : rooms) {
        out.print("{}\n    {{\"id\": {}, \"class\": \"room\", \"x\": {}.5, \"y\": {}.5, ", comma(),
                  json_string(name_of(room)), room.cell.x, room.cell.y);
        out.print(
            R"("properties": {{"cells": {}, "left": {}, "top": {}, "width": {}, "height": {}}}}})",
            room.cell_count, room.bounds.x, room.bounds.y, room.bounds.width, room.bounds.height);
    }
    if (!rooms.empty()) out.print("\n  ");
}

}  // namespace

Status write_csv(const TileModel& model, const Tiling& tiling, std::size_t layer,
                 const ByteSink& sink) {
    if (layer >= model.layers.size()) {
        return Error(ErrorCode::invalid_input, fmt::format("there is no layer {}", layer));
    }
    TextOutput out(sink);
    std::vector<SpriteIndex> row(tiling.tiles.size().width);
    for (std::int32_t y = 0; y < tiling.tiles.size().height && out.ok(); ++y) {
        read_sprites(model, tiling, layer, y, row);
        out.numbers<SpriteIndex>(row);
        out.print("\n");
    }
    return out.finish();
}

Status write_plain_grid(const TileModel& model, const Tiling& tiling, const ByteSink& sink) {
    const Size size = tiling.tiles.size();
    TextOutput out(sink);
    out.print("{{\n  \"version\": {}, \"x\": 0, \"y\": 0, \"width\": {}, \"height\": {},\n",
              formats::plain_grid_version, size.width, size.height);
    out.print("  \"seed\": {}, \"generator_version\": {}, \"wrap\": {},\n  \"tiles\": [",
              tiling.seed, generator_version, tiling.wrap);
    Separator between_names(", ");
    for (const Sprite& sprite : model.sprites) {
        out.print("{}{}", between_names(), json_string(sprite.name));
    }

    out.print("],\n  \"layers\": [");
    Separator between_layers(",");
    for (std::size_t layer = 0; layer < model.layers.size(); ++layer) {
        out.print("{}\n    {{\"name\": {}, \"rows\": ", between_layers(),
                  json_string(model.layers[layer].name));
        write_rows(out, size, [&](std::int32_t y, std::span<SpriteIndex> row) {
            read_sprites(model, tiling, layer, y, row);
        });
        out.print("}}");
    }
    out.print("\n  ],\n");

    if (!model.floor.empty()) write_walkable(out, model, tiling);
    out.print("  \"entities\": [");
    if (tiling.rooms) write_rooms(out, tiling.rooms->kept);
    out.print("]\n}}\n");
    return out.finish();
}

}  // namespace tileloom
