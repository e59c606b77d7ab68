#include <tileloom/formats/merge.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <tileloom/collision/geometry.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/files/json/printer.hpp>
#include <tileloom/map/object_refs.hpp>
#include <tileloom/map_files/blank_copy.hpp>
#include <tileloom/map_files/grid/grid_contents.hpp>
#include <tileloom/map_files/loading.hpp>

#include "shard.hpp"

namespace tileloom {

using merging::Shard;

struct MergedShards::State {
    MergeReport report;
    Shard whole;  ///< Its entities are by cell, in reading order.

    Error wrong_kind() const {
        return whole.frame
                   ? whole.fault("a Tiled map lacks the rules' own numbers for its tiles",
                                 "make the shards as .json, or merge them as .tmj and convert that")
                   : whole.fault("a plain grid has no art", "make the shards as .tmj");
    }
};

namespace {

/// Frees each shard's cells as they are copied, so that memory holds each cell about once.
Shard join(std::vector<Shard> shards, Rect area) {
    std::vector<Shard::Plane> planes;
    for (std::size_t index = 0; index < shards.front().planes.size(); ++index) {
        rules::Raster<std::uint32_t> cells(area);
        for (Shard& shard : shards)
            cells.write(shard.area, std::exchange(shard.planes[index].cells, {}).cells());
        planes.push_back({shards.front().planes[index].name, std::move(cells)});
    }
    std::multimap<std::pair<std::int32_t, std::int32_t>, Shard::Entity*> in_order;
    for (Shard& shard : shards) {
        for (Shard::Entity& entity : shard.entities)
            in_order.emplace(std::pair(entity.cell.y, entity.cell.x), &entity);
    }
    std::vector<Shard::Entity> entities;
    entities.reserve(in_order.size());
    for (const auto& [cell, entity] : in_order) entities.push_back(std::move(*entity));

    Shard whole = std::move(shards.front());
    whole.area = area;
    whole.planes = std::move(planes);
    whole.entities = std::move(entities);
    return whole;
}

Error too_many_cells(std::string_view what) {
    return {ErrorCode::invalid_input,
            fmt::format("{} more than the {} cells that one map may have in all its layers", what,
                        formats::Loading::max_cells),
            "merge them into a .db file, which has no such limit"};
}

Status fill_tiles(const Shard& whole, Map& map) {
    std::vector<Tile> row(whole.area.width);
    auto plane = whole.planes.begin();
    for (const Layer& layer : map.layers()) {
        if (layer.tiles() == nullptr) continue;
        TileLayer& tiles = *map.find_layer(layer.id())->tiles();
        for (std::int32_t y = 0; y < whole.area.height; ++y) {
            std::ranges::transform(plane->cells.row(whole.area.y + y), row.begin(),
                                   Tile::from_word);
            if (Status written = tiles.write({0, y, whole.area.width, 1}, row); !written)
                return written;
        }
        ++plane;
    }
    return {};
}

Status fill_objects(const Shard& whole, Map& map) {
    const Vec2 corner = to_vec2(whole.area.origin()) * to_vec2(map.projection().cell_size);
    std::unordered_map<std::string, std::uint32_t> ids;
    for (const Shard::Entity& entity : whole.entities)
        ids.emplace(std::get<MapObject>(entity.content).source_id, ids.size() + 1);
    for (const Shard::Entity& entity : whole.entities) {
        ObjectLayer* layer = map.find_layer(entity.layer)->objects();
        if (layer == nullptr) return whole.fault("two layers are named " + in_quotes(entity.layer));
        MapObject& object = layer->objects.emplace_back(std::get<MapObject>(entity.content));
        object.id = ids[std::exchange(object.source_id, {})];
        change_references(object.properties,
                          [&](ObjectRef& reference) { reference = {ids[reference.source_id]}; });
        object.shape.position = object.shape.position - corner;
    }
    const auto name = map.properties.get<std::string>("collision_layer");
    if (!name) return {};
    return add_collision_layer(map, {*name, map.properties.get<std::string>("collision_from"),
                                     map.properties.get<bool>("collision_outlines") == true});
}

}  // namespace

Result<MergedShards> MergedShards::load(std::span<const std::filesystem::path> shards,
                                        const MergeOptions& options, const Job& job) {
    std::vector<Shard> all;
    std::int64_t room = formats::Loading::max_cells;
    auto report = merging::take_shards(
        shards, options, job, [&](Shard& shard, std::span<const Rect> fresh) -> Status {
            for (const Rect area : fresh) room -= area.size().area() * std::ssize(shard.planes);
            if (room < 0) return too_many_cells("the shards hold");
            if (!all.empty()) shard.frame.reset();
            all.push_back(std::move(shard));
            return {};
        });
    if (!report) return report.error();
    if (report->area.size().area() >
        formats::Loading::max_cells / std::max<std::int64_t>(std::ssize(all.front().planes), 1))
        return too_many_cells("with their gaps, the shards span");
    Shard whole = join(std::move(all), report->area);
    return MergedShards(std::make_shared<const State>(State{*std::move(report), std::move(whole)}));
}

const MergeReport& MergedShards::report() const {
    return state_->report;
}

std::vector<std::string> MergedShards::layer_names() const {
    std::vector<std::string> names(state_->whole.planes.size());
    std::ranges::transform(state_->whole.planes, names.begin(), &Shard::Plane::name);
    if (state_->whole.has_walkable) names.pop_back();
    return names;
}

bool MergedShards::are_maps() const {
    return state_->whole.frame.has_value();
}

Result<Map> MergedShards::to_map() const {
    const Shard& whole = state_->whole;
    if (!whole.frame) return state_->wrong_kind();
    auto map = formats::blank_copy(*whole.frame, {whole.area.size(), whole.frame->projection()});
    if (!map) return map;
    map->properties.set({"region_x", std::int64_t{whole.area.x}});
    map->properties.set({"region_y", std::int64_t{whole.area.y}});
    Status filled = fill_tiles(whole, *map);
    if (filled) filled = fill_objects(whole, *map);
    if (!filled) return filled.error();
    return map;
}

Status MergedShards::write_plain_grid(const ByteSink& sink) const {
    const Shard& whole = state_->whole;
    if (whole.frame) return state_->wrong_kind();
    formats::GridContents grid{whole.area, whole.origin.seed, false, whole.legend,
                               whole.origin.generator_version};
    grid.rules_hash = whole.origin.rules_hash;
    for (const Shard::Plane& plane : whole.planes)
        grid.layers.emplace_back(plane.name, formats::rows_of(plane.cells, -1));
    if (whole.has_walkable) {
        grid.layers.pop_back();
        grid.walkable = formats::rows_of(whole.planes.back().cells, 0);
    }
    grid.entity_count = whole.entities.size();
    grid.write_entity = [&](formats::TextOutput& out, std::size_t index) {
        out.write(
            formats::json::to_text(std::get<formats::json::Value>(whole.entities[index].content)));
    };
    return formats::write_contents(grid, sink);
}

Status MergedShards::write_csv(std::size_t layer, const ByteSink& sink) const {
    const Shard& whole = state_->whole;
    if (whole.frame) return state_->wrong_kind();
    if (layer >= layer_names().size())
        return Error(ErrorCode::invalid_input, fmt::format("there is no layer {}", layer));
    return formats::write_table(whole.area.size(), formats::rows_of(whole.planes[layer].cells, -1),
                                sink);
}

}  // namespace tileloom
