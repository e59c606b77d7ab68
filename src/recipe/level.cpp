#include <tileloom/recipe/level.hpp>

#include <algorithm>

#include <tileloom/core/version.hpp>

namespace tileloom {
namespace {

void add_rooms(const std::vector<wfc::Room>& rooms, Map& map) {
    Layer& layer = map.add_object_layer("rooms");
    layer.visible = false;
    std::vector<MapObject>& objects = layer.objects()->objects;
    const double width = map.cell_size().width;
    const double height = map.cell_size().height;
    for (const wfc::Room& room : rooms) {
        objects.push_back({.id = static_cast<std::uint32_t>(objects.size() + 1),
                           .name = name_of(room),
                           .class_name = "room",
                           .x = room.bounds.x * width,
                           .y = room.bounds.y * height,
                           .width = room.bounds.width * width,
                           .height = room.bounds.height * height,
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

void read_sprites(const TileModel& model, const Level& level, std::size_t layer, std::int32_t y,
                  std::span<SpriteIndex> sprites) {
    const TileModel::Layer& source = model.layers[layer];
    std::ranges::transform(level.tiles.row(y), sprites.begin(),
                           [&](wfc::TileIndex tile) { return source.sprite_of_tile[tile]; });
    if (level.filled.empty() || source.in_filled_rooms.empty()) return;
    for (std::size_t x = 0; x < sprites.size(); ++x) {
        if (level.filled[y * sprites.size() + x])
            sprites[x] = source.in_filled_rooms[level.tiles.row(y)[x]];
    }
}

Result<Map> to_map(const TileModel& model, const Level& level,
                   std::shared_ptr<const Tileset> tileset) {
    const Size size = level.tiles.size();
    Map map(size, tileset ? tileset->settings().tile_size : Size{});
    if (const auto added = map.add_tileset(std::move(tileset)); !added) return added.error();
    // Text, because Tiled's integers have 32 bits.
    map.properties() = {{"seed", std::to_string(level.seed)},
                        {"generator_version", std::int64_t{generator_version}},
                        {"wrap", level.wrap}};

    const std::vector<Tile> tiles = tiles_of_sprites(model, *map.tilesets().front());
    std::vector<SpriteIndex> sprites(size.width);
    std::vector<Tile> row(size.width);
    for (std::size_t index = 0; index < model.layers.size(); ++index) {
        const auto layer = map.add_tile_layer(model.layers[index].name, {.size = size});
        if (!layer) return layer.error();
        for (std::int32_t y = 0; y < size.height; ++y) {
            read_sprites(model, level, index, y, sprites);
            std::ranges::transform(sprites, row.begin(),
                                   [&](SpriteIndex sprite) { return tiles[sprite + 1]; });
            const Status written = (*layer)->tiles()->write_row({0, y}, row);
            if (!written) return written.error();
        }
    }
    if (level.rooms && !level.rooms->kept.empty()) add_rooms(level.rooms->kept, map);
    return map;
}

}  // namespace tileloom
