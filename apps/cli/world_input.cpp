#include "world_input.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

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

}  // namespace

Result<MapFile> load_world(Invocation& invocation) {
    Arguments& arguments = invocation.arguments;
    auto world = WorldFile::open(arguments.input, invocation.reader());
    const auto baked = world ? world->baked_area() : world.error();
    auto map = baked ? world->blank_map() : baked.error();
    if (!map) return map.error();
    map->name = to_utf8(arguments.input.stem());
    const Rect area = arguments.region.value_or(*baked);
    const bool can_be_read = !area.empty() && area.size().area() <= WorldFile::max_cells_at_once;
    if (arguments.command == Command::info) {
        invocation.terminal.say(fmt::format(
            "Seed {}, generator {}, hash {}; baked: {} at {}.{}", world->origin().seed,
            world->origin().generator_version, world->origin().rules_hash, to_string(baked->size()),
            to_string(baked->origin()), can_be_read ? "" : " Give --region to count tiles."));
    } else if (!can_be_read) {
        return Error(ErrorCode::invalid_input,
                     area.empty() ? "the file holds edits, but no baked cells"
                                  : to_string(area.size()) + " cells at " +
                                        to_string(area.origin()) + " are too many for one map",
                     "choose a part with --region X,Y,WxH", {to_utf8(arguments.input)});
    }
    if (const Status filled = can_be_read ? fill(*map, *world, area, invocation.job) : Status();
        !filled)
        return filled.error();
    if (arguments.command == Command::render && !arguments.pixels) arguments.region = area;
    MapFile file{.warnings = world->warnings()};
    file.maps.push_back(*std::move(map));
    return file;
}

}  // namespace tileloom::cli
