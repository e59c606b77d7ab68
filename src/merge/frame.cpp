#include "frame.hpp"

#include <tileloom/formats/files.hpp>
#include <tileloom/map_files/layerless_copy.hpp>

namespace tileloom::merging {
namespace {

Result<Map> empty_copy(const Map& map, const MapSettings& settings,
                       const formats::ImageTest& has_no_file = {}) {
    auto copy = formats::layerless_copy(map, settings, has_no_file);
    if (!copy) return copy;
    for (const Layer& layer : map.layers()) {
        if (is_derived_collision(map, layer)) continue;
        if (const Status added = formats::add_blank_layer(*copy, layer, 0); !added)
            return added.error();
    }
    return copy;
}

}  // namespace

bool is_derived_collision(const Map& map, const Layer& layer) {
    return layer.objects() != nullptr &&
           map.properties.get<std::string>("collision_layer") == layer.name;
}

Result<Map> frame_of_shard(const Map& shard, const std::filesystem::path& path) {
    // Such images are named "MAP.tiles.png".
    const auto was_written_with_it = [&](const ImageSource& image) {
        const std::filesystem::path stem = path_from_utf8(image.path).stem();
        return stem.has_extension() && stem.stem() == path.stem();
    };
    return empty_copy(shard, {shard.size(), shard.projection(), true}, was_written_with_it);
}

Result<Map> frame_for(const Map& frame, Rect area) {
    auto map = empty_copy(frame, {area.size(), frame.projection()});
    if (!map) return map;
    map->properties.set({"region_x", std::int64_t{area.x}});
    map->properties.set({"region_y", std::int64_t{area.y}});
    return map;
}

}  // namespace tileloom::merging
