#include <charconv>
#include <set>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/formats/map_file.hpp>
#include <tileloom/map/object_refs.hpp>
#include <tileloom/map_files/blank_copy.hpp>

#include "shard.hpp"

namespace tileloom::merging {
namespace {

Status read_header(const Map& map, Shard& shard) {
    const std::string seed = map.properties.get<std::string>("seed").value_or("");
    const auto hash = map.properties.get<std::string>("rules_hash");
    const auto generator = map.properties.get<std::int64_t>("generator_version");
    const auto x = map.properties.get<std::int64_t>("region_x");
    const auto y = map.properties.get<std::int64_t>("region_y");
    const auto read = std::from_chars(seed.data(), seed.data() + seed.size(), shard.origin.seed);
    if (read.ec != std::errc{} || !hash || !generator || !x || !y || map.settings().infinite)
        return not_a_window(shard.file);
    if (std::min(*x, *y) < INT32_MIN || *x > INT32_MAX - map.size().width ||
        *y > INT32_MAX - map.size().height)
        return shard.fault("the map passes the last cell");
    shard.origin.rules_hash = *hash;
    shard.origin.generator_version = static_cast<int>(*generator);
    shard.area =
        Rect::at({static_cast<std::int32_t>(*x), static_cast<std::int32_t>(*y)}, map.size());
    return {};
}

void add_plane(const Layer& layer, Shard& shard) {
    Shard::Plane plane{layer.name, rules::Raster<std::uint32_t>(shard.area)};
    std::vector<Tile> row(shard.area.width);
    for (std::int32_t y = 0; y < shard.area.height; ++y) {
        layer.tiles()->read({0, y, shard.area.width, 1}, row);
        std::ranges::transform(row, plane.cells.row(shard.area.y + y).begin(), &Tile::word);
    }
    shard.planes.push_back(std::move(plane));
}

void add_entities(const Layer& layer, Vec2 cell_size, Shard& shard) {
    for (MapObject object : layer.objects()->objects) {
        object.shape.position = object.shape.position + to_vec2(shard.area.origin()) * cell_size;
        const Point cell = cell_of_entity(object.name, object.class_name,
                                          object.shape.position / cell_size, shard.area);
        shard.entities.push_back({cell, std::move(object), layer.name});
    }
}

/// Gives each a `source_id` that no other shard has, and makes references use those, since ids are
/// a shard's own. An object that was added by hand may have no name, or another's.
void name_entities(Shard& shard) {
    std::set<std::string> taken;
    std::map<std::uint32_t, std::string> names;
    for (Shard::Entity& entity : shard.entities) {
        auto& object = std::get<MapObject>(entity.content);
        const std::string usual =
            fmt::format("{}-{}-{}", object.class_name, entity.cell.x, entity.cell.y);
        object.source_id = object.name.starts_with(usual + '.') ? object.name : usual;
        for (int rank = 2; !taken.insert(object.source_id).second; ++rank)
            object.source_id = fmt::format("{}.{}", usual, rank);
        names[std::exchange(object.id, 0)] = object.source_id;
    }
    for (Shard::Entity& entity : shard.entities)
        change_references(std::get<MapObject>(entity.content).properties,
                          [&](ObjectRef& reference) { reference = {0, names[reference.id]}; });
}

/// Whether `generate` worked the layer out from the map's tiles, so that merging must do so anew.
bool is_derived_collision(const Map& map, const Layer& layer) {
    return layer.objects() != nullptr &&
           map.properties.get<std::string>("collision_layer") == layer.name;
}

/// An infinite frame. It keeps the pixels, not the paths, of the images written beside the shard.
Result<Map> frame_of_shard(const Map& shard, const std::filesystem::path& path) {
    // Such images are named "MAP.tiles.png".
    const auto was_written_with_it = [&](const ImageSource& image) {
        const std::filesystem::path stem = path_from_utf8(image.path).stem();
        return stem.has_extension() && stem.stem() == path.stem();
    };
    const auto is_derived = [&](const Layer& layer) { return is_derived_collision(shard, layer); };
    return formats::blank_copy(
        shard, {shard.size(), shard.projection(), true},
        {.has_no_file = was_written_with_it, .is_left_out = is_derived, .keeps_layer_ids = false});
}

}  // namespace

Result<Shard> read_map_shard(const std::filesystem::path& path, const FileReader& read,
                             bool images) {
    // The defaults of a Tiled project nearby are no part of what was generated.
    const auto list_nothing = [](const std::filesystem::path&) {
        return std::vector<std::string>();
    };
    const auto file = load_map_file(
        path, {.images = images, .read = read, .list = list_nothing, .require_images = false});
    if (!file) return file.error();
    Shard shard{to_utf8(path)};
    if (file->format != MapFormat::tmx && file->format != MapFormat::tmj) {
        return shard.fault("only Tiled maps and plain grids can be merged",
                           "make the shards as .tmj, from which merge can write LDtk");
    }
    const Map& map = file->maps.front();
    if (const Status known = read_header(map, shard); !known) return known.error();
    shard.warnings = file->warnings;
    shard.legend = {to_string(map.projection().cell_size)};
    for (const auto& tileset : map.tilesets()) {
        shard.legend.push_back(fmt::format("{} ({} tiles of {})", tileset->name(),
                                           tileset->tile_count(),
                                           to_string(tileset->settings().tile_size)));
    }
    for (const Layer& layer : map.layers()) {
        if (layer.tiles() == nullptr && layer.objects() == nullptr) {
            return shard.fault("the layer " + in_quotes(layer.name) +
                               " holds neither tiles nor objects, so it cannot be merged");
        }
        if (layer.tiles() != nullptr) add_plane(layer, shard);
        if (layer.objects() != nullptr && !is_derived_collision(map, layer))
            add_entities(layer, to_vec2(map.projection().cell_size), shard);
    }
    name_entities(shard);
    auto frame = frame_of_shard(map, path);
    if (!frame) return frame.error();
    shard.frame = *std::move(frame);
    return shard;
}

}  // namespace tileloom::merging
