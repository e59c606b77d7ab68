#include <tileloom/recipe/tiling.hpp>

#include <algorithm>

#include <tileloom/core/version.hpp>

namespace tileloom {
namespace {

void add_rooms(const std::vector<wfc::Room>& rooms, Map& map) {
    Layer& layer = **map.add_object_layer({"rooms"});
    layer.style.visible = false;
    std::vector<MapObject>& objects = layer.objects()->objects;
    const Vec2 cell = to_vec2(map.projection().cell_size);
    for (const wfc::Room& room : rooms) {
        objects.push_back({.id = static_cast<std::uint32_t>(objects.size() + 1),
                           .name = name_of(room),
                           .class_name = "room",
                           .shape = {.position = to_vec2(room.bounds.origin()) * cell,
                                     .size = to_vec2(room.bounds.size()) * cell},
                           .properties = {{"cells", std::int64_t{room.cell_count}},
                                          {"cell_x", std::int64_t{room.cell.x}},
                                          {"cell_y", std::int64_t{room.cell.y}}}});
    }
}

/// Indexed by sprite plus one, so that `no_sprite` needs no branch.
std::vector<Tile> tiles_of_sprites(const TileModel& model, const Tileset& tileset) {
    std::vector<Tile> tiles(1);
    for (const Sprite& sprite : model.sprites) {
        const bool drawn = sprite.sheet_id < tileset.tile_count();
        tiles.push_back(drawn ? *Tile::pack(sprite.sheet_id, 0, sprite.orientation) : Tile{});
    }
    return tiles;
}

}  // namespace

std::string name_of(const wfc::Room& room) {
    return "room-" + std::to_string(room.cell.x) + '-' + std::to_string(room.cell.y);
}

void read_sprites(const TileModel& model, const Tiling& tiling, std::size_t layer, std::int32_t y,
                  std::span<SpriteIndex> sprites) {
    const TileModel::Layer& source = model.layers[layer];
    std::ranges::transform(tiling.tiles.row(y), sprites.begin(),
                           [&](wfc::TileIndex tile) { return source.sprite_of_tile[tile]; });
    if (tiling.filled.empty() || source.in_filled_rooms.empty()) return;
    for (std::size_t x = 0; x < sprites.size(); ++x) {
        if (tiling.filled[y * sprites.size() + x])
            sprites[x] = source.in_filled_rooms[tiling.tiles.row(y)[x]];
    }
}

Result<Map> to_map(const TileModel& model, const Tiling& tiling,
                   std::shared_ptr<const Tileset> tileset, const Job& job) {
    const Size size = tiling.tiles.size();
    if (!tileset) return Error(ErrorCode::invalid_input, "the tileset is null");
    auto made = Map::create({size, {.cell_size = tileset->settings().tile_size}});
    if (!made) return made;
    Map& map = *made;
    if (const auto added = map.add_tileset(std::move(tileset)); !added) return added.error();
    // Text, because Tiled's integers have 32 bits.
    map.properties = {{"seed", std::to_string(tiling.seed)},
                      {"generator_version", std::int64_t{generator_version}},
                      {"wrap", tiling.wrap}};
    if (!tiling.rules_hash.empty()) {
        map.properties.set({"region_x", std::int64_t{tiling.origin.x}});
        map.properties.set({"region_y", std::int64_t{tiling.origin.y}});
        map.properties.set({"rules_hash", tiling.rules_hash});
    }

    const std::vector<Tile> tiles = tiles_of_sprites(model, *map.tilesets()[0]);
    std::vector<SpriteIndex> sprites(size.width);
    std::vector<Tile> row(size.width);
    for (std::size_t index = 0; index < model.layers.size(); ++index) {
        const auto layer = map.add_tile_layer({model.layers[index].name});
        if (!layer) return layer.error();
        for (std::int32_t y = 0; y < size.height; ++y) {
            if (job.stop.stop_requested()) return cancellation();
            read_sprites(model, tiling, index, y, sprites);
            std::ranges::transform(sprites, row.begin(),
                                   [&](SpriteIndex sprite) { return tiles[sprite + 1]; });
            const Status written = (*layer)->tiles()->write({0, y, size.width, 1}, row);
            if (!written) return written.error();
        }
    }
    if (tiling.rooms && !tiling.rooms->kept.empty()) add_rooms(tiling.rooms->kept, map);
    return made;
}

}  // namespace tileloom
