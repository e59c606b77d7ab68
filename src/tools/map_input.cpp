#include <tileloom/tools/map_input.hpp>

#include <algorithm>
#include <set>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/formats/world_file.hpp>

#include "shared.hpp"

namespace tileloom {
namespace {

namespace fs = std::filesystem;

Status read_world_into(Map& map, WorldFile& world, Rect area, const Job& job) {
    auto content = world.source()(area, job.stop);
    const auto edits = content ? world.load(area, content->entities) : content.error();
    if (!edits) return edits.error();
    const auto tiles_named = [&](const std::string& name) -> TileLayer* {
        Layer* layer = map.find_layer(name);
        return layer != nullptr ? layer->tiles() : nullptr;
    };
    Status status;
    for (const auto& [name, tiles] : content->layers) {
        if (TileLayer* layer = tiles_named(name); layer != nullptr && status)
            status = layer->write(area, tiles);
    }
    for (const CellEdit& edit : edits->cells) {
        if (TileLayer* layer = tiles_named(edit.layer); layer != nullptr && status)
            status = layer->set_tile(edit.cell, edit.tile);
    }
    const std::set removed(edits->removed_entities.begin(), edits->removed_entities.end());
    std::erase_if(content->entities,
                  [&](const MapObject& entity) { return removed.contains(entity.source_id); });
    for (const EntityEdit& edit : edits->entities) content->entities.push_back(edit.entity);
    if (!status || content->entities.empty()) return status;

    const auto holds_objects = [](const Layer& layer) { return layer.objects() != nullptr; };
    const auto found = std::ranges::find_if(map.layers(), holds_objects);
    Layer* layer = found != map.layers().end() ? map.find_layer(found->id())
                                               : *map.add_object_layer({"entities"});
    std::vector<MapObject>& objects = layer->objects()->objects;
    for (MapObject& entity : content->entities) {
        entity.id = static_cast<std::uint32_t>(objects.size() + 1);
        objects.push_back(std::move(entity));
    }
    return {};
}

Result<WorldFile> open_world_file(const fs::path& path, const InputOptions& options) {
    const FileReader& read = options.load.read;
    if (options.world_is_on_disk) return WorldFile::open(path, read);
    const auto bytes = read(path, SIZE_MAX);
    return bytes ? WorldFile::open_in_memory(*bytes, path, read) : bytes.error();
}

Result<MapInput> open_world(const fs::path& path, const InputOptions& options, const Job& job) {
    auto world = open_world_file(path, options);
    const auto baked = world ? world->baked_area() : world.error();
    auto map = baked ? world->blank_map() : baked.error();
    if (!map) return map.error();
    map->name = to_utf8(path.stem());
    Rect area = options.region.value_or(*baked);
    if (!area.empty() && area.size().area() <= WorldFile::max_cells_at_once) {
        if (const Status read = read_world_into(*map, *world, area, job); !read)
            return read.error();
    } else if (options.require_cells) {
        return Error(ErrorCode::invalid_input,
                     area.empty() ? "the file holds edits, but no baked cells"
                                  : to_string(area.size()) + " cells at " +
                                        to_string(area.origin()) + " are too many for one map",
                     "choose a region (--region X,Y,WxH)", {to_utf8(path)});
    } else {
        area = {};
    }
    MapInput input{{.warnings = world->warnings()}, path};
    input.maps.push_back(*std::move(map));
    input.world = {world->origin(), *baked, area};
    return input;
}

}  // namespace

LoadOptions load_options_for(const fs::path& input, std::span<const fs::path> outputs) {
    const bool is_drawn = std::ranges::any_of(outputs, tools::is_picture);
    const bool becomes_ldtk = std::ranges::count(outputs, MapFormat::ldtk, map_format_of) > 0;
    const bool leaves_ldtk = !outputs.empty() && extension_of(input).starts_with(".ldtk");
    // With the pixels, a writer can draw turned tiles for LDtk, and an Aseprite file for Tiled.
    return {.images = is_drawn || becomes_ldtk || leaves_ldtk, .require_images = is_drawn};
}

Result<MapInput> open_maps(const fs::path& path, const InputOptions& options, const Job& job) {
    if (is_world_path(path)) return open_world(path, options, job);
    auto file = load_map_file(path, options.load);
    if (!file) return file.error();
    return MapInput{*std::move(file), path, options.load.level.has_value()};
}

Result<Map*> find_level(MapFile& file, const std::optional<std::string>& level) {
    const bool takes_any = file.maps.size() == 1 && (!level || file.format != MapFormat::ldtk);
    std::vector<std::string_view> names;
    for (Map& map : file.maps) {
        if (takes_any || level == map.name || level == map.source_id ||
            level == map.place.world + '/' + map.name)
            return &map;
        names.push_back(map.name);
    }
    if (level) {
        return Error(ErrorCode::invalid_input, "there is no level " + in_quotes(*level),
                     suggest(*level, names));
    }
    return Error(ErrorCode::invalid_input, "the file holds " + count_of(names.size(), "map"),
                 "choose one level (--level)");
}

}  // namespace tileloom
