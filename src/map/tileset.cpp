#include <tileloom/map/tileset.hpp>

#include <tileloom/core/text.hpp>
#include <tileloom/map/tile.hpp>

namespace tileloom {

Result<std::shared_ptr<const Tileset>> Tileset::create(TilesetSettings settings) {
    const auto fault = [&](const std::string& cause) {
        return Error(ErrorCode::invalid_input, "tileset " + in_quotes(settings.name) + cause);
    };
    if (settings.tile_size.empty())
        return fault(" cannot have tiles of " + to_string(settings.tile_size));
    if (settings.margin < 0 || settings.spacing < 0)
        return fault(" has a negative margin or spacing");
    if (settings.image && settings.image->size() != settings.image_size) {
        return fault(" expects an image of " + to_string(settings.image_size) + ", not " +
                     to_string(settings.image->size()));
    }

    // As in Tiled, no margin is needed after the last tile.
    const auto tiles_along = [&](std::int64_t image, std::int64_t tile) {
        return static_cast<std::int32_t>((image - settings.margin + settings.spacing) /
                                         (tile + settings.spacing));
    };
    const Size grid{tiles_along(settings.image_size.width, settings.tile_size.width),
                    tiles_along(settings.image_size.height, settings.tile_size.height)};
    if (grid.empty()) {
        return fault(" has an image of " + to_string(settings.image_size) +
                     ", too small for a tile of " + to_string(settings.tile_size));
    }
    if (grid.area() > Tile::max_id + 1) {
        return fault(" has " + std::to_string(grid.area()) + " tiles; the limit is " +
                     std::to_string(Tile::max_id + 1));
    }
    if (!settings.tiles.empty() && settings.tiles.rbegin()->first >= grid.area()) {
        return fault(" describes tile " + std::to_string(settings.tiles.rbegin()->first) +
                     ", but has only " + std::to_string(grid.area()));
    }
    return std::make_shared<const Tileset>(Tileset(std::move(settings), grid));
}

Rect Tileset::source_of(std::uint32_t id) const {
    const auto index = static_cast<std::int32_t>(id);
    const auto offset = [&](std::int64_t place, std::int64_t tile) {
        return static_cast<std::int32_t>(settings_.margin + place * (tile + settings_.spacing));
    };
    const Size size = settings_.tile_size;
    return {offset(index % columns(), size.width), offset(index / columns(), size.height),
            size.width, size.height};
}

}  // namespace tileloom
