#include "merge/frame.hpp"

#include <tileloom/formats/files.hpp>

namespace tileloom::merging {
namespace {

using TilesetPointer = std::shared_ptr<const Tileset>;

template <typename Adapt>
Result<Map> empty_copy(const Map& map, const MapSettings& settings, Adapt adapt) {
    auto copy = Map::create(settings);
    if (!copy) return copy;
    copy->background = map.background;
    copy->properties = map.properties;
    for (const TilesetPointer& tileset : map.tilesets()) {
        const Result<TilesetPointer> adapted = adapt(tileset);
        const auto added = adapted ? copy->add_tileset(*adapted) : adapted.error();
        if (!added) return added.error();
    }
    for (const Layer& layer : map.layers()) {
        if (is_derived_collision(map, layer)) continue;
        const auto twin = layer.tiles() != nullptr ? copy->add_tile_layer({layer.name})
                                                   : copy->add_object_layer({layer.name});
        if (!twin) return twin.error();
        (*twin)->class_name = layer.class_name;
        (*twin)->style = layer.style;
        (*twin)->properties = layer.properties;
    }
    return copy;
}

bool was_written_with(const ImageSource& image, const std::filesystem::path& shard) {
    const std::filesystem::path path = path_from_utf8(image.path);
    return image.pixels != nullptr && path.stem().stem() == shard.stem() &&
           path.stem().has_extension();
}

}  // namespace

bool is_derived_collision(const Map& map, const Layer& layer) {
    return layer.objects() != nullptr &&
           map.properties.get<std::string>("collision_layer") == layer.name;
}

Result<Map> frame_of_shard(const Map& shard, const std::filesystem::path& path) {
    return empty_copy(shard, {shard.size(), shard.projection(), true},
                      [&](const TilesetPointer& tileset) -> Result<TilesetPointer> {
                          const auto& sheet = tileset->settings().sheet;
                          if (!sheet || !was_written_with(*sheet, path)) return tileset;
                          TilesetSettings settings = tileset->settings();
                          settings.sheet->path.clear();
                          return Tileset::create(std::move(settings));
                      });
}

Result<Map> frame_for(const Map& frame, Rect area) {
    auto map = empty_copy(frame, {area.size(), frame.projection()},
                          [](const TilesetPointer& tileset) { return tileset; });
    if (!map) return map;
    map->properties.set({"region_x", std::int64_t{area.x}});
    map->properties.set({"region_y", std::int64_t{area.y}});
    return map;
}

}  // namespace tileloom::merging
