#include "world_input.hpp"

#include <algorithm>
#include <set>

#include <tileloom/core/text.hpp>

namespace tileloom::cli {
namespace {

Status fill(Map& map, WorldFile& world, Rect area, const Job& job) {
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
    if (!status || content->entities.empty()) return status;

    const auto holds_objects = [](const Layer& layer) { return layer.objects() != nullptr; };
    const auto found = std::ranges::find_if(map.layers(), holds_objects);
    Layer* layer = found != map.layers().end() ? map.find_layer(found->id())
                                               : *map.add_object_layer({"entities"});
    std::vector<MapObject>& objects = layer->objects()->objects;
    const std::set removed(edits->removed_entities.begin(), edits->removed_entities.end());
    for (MapObject& entity : content->entities) {
        if (removed.contains(entity.source_id)) continue;
        entity.id = static_cast<std::uint32_t>(objects.size() + 1);
        objects.push_back(std::move(entity));
    }
    return {};
}

}  // namespace

Result<MapFile> load_world(Invocation& invocation) {
    const Arguments& arguments = invocation.arguments;
    auto world = WorldFile::open(arguments.input, invocation.reader());
    const auto baked = world ? world->baked_area() : world.error();
    auto map = baked ? world->blank_map() : baked.error();
    if (!map) return map.error();
    const Rect area = arguments.region.value_or(*baked);
    if (area.empty() || area.size().area() > WorldFile::max_cells_at_once) {
        return Error(ErrorCode::invalid_input,
                     area.empty() ? "the file holds edits, but no baked cells"
                                  : to_string(area.size()) + " cells at " +
                                        to_string(area.origin()) + " are too many for one map",
                     "choose a part with --region X,Y,WxH", {to_utf8(arguments.input)});
    }
    if (const Status filled = fill(*map, *world, area, invocation.job); !filled)
        return filled.error();
    MapFile file{.warnings = world->warnings()};
    file.maps.push_back(*std::move(map));
    return file;
}

}  // namespace tileloom::cli
