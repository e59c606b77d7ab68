#include <fmt/core.h>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>
#include <tileloom/files/text/text_output.hpp>

#include "ldtk/write/writing.hpp"

namespace tileloom::formats::ldtk {
namespace {

void define_values(const ValueLayer& values, const std::set<std::int32_t>& used,
                   json::Object& definition, Draft& draft) {
    std::map<std::int32_t, ValueLayer::Meaning> legend = values.legend;
    for (const std::int32_t value : used) legend.try_emplace(value, ValueLayer::Meaning{{}, white});
    std::map<std::int64_t, std::size_t> places;
    json::Array& defined = list_at(definition, "intGridValues");
    for (std::size_t i = 0; i < defined.size(); ++i)
        places[whole_at(*defined[i].as<json::Object>(), "value")] = i;
    for (const auto& [value, meaning] : legend) {
        if (value <= 0) continue;
        const auto [place, is_new] = places.try_emplace(value, defined.size());
        if (is_new) defined.emplace_back(draft.blanks.make("intGridValues", {{"value", value}}));
        if (!values.legend.contains(value)) continue;
        assign(*defined[place->second].as<json::Object>(),
               {{"identifier", meaning.name.empty()
                                   ? json::Value()
                                   : draft.identifiers.of(NameKind::grid_value, meaning.name)},
                {"color", spell_rgb(meaning.color)}});
    }
}

/// The editor goes by `t` and `d`, and games by `px` and `src`.
json::Stream stream_tiles(std::vector<LayerTile> tiles, bool by_rules) {
    const auto shared = std::make_shared<const std::vector<LayerTile>>(std::move(tiles));
    return [shared, by_rules](TextOutput& out) {
        Separator comma(",");
        out.write("[");
        for (const LayerTile& tile : *shared) {
            out.print(
                "{}\n"
                R"(      {{"px": [{},{}], "src": [{},{}], "f": {}, "t": {}, "d": [{}{}], "a": {}}})",
                comma(), tile.pixel.x, tile.pixel.y, tile.source.x, tile.source.y,
                (tile.flip_x ? 1 : 0) + (tile.flip_y ? 2 : 0), tile.id,
                by_rules ? fmt::format("{},", tile.rule) : "", tile.cell, tile.alpha);
        }
        out.write("]");
    };
}

void write_tileset(const LayerDraft& layer, const json::Object& definition, Draft& draft,
                   json::Object& instance) {
    const Uid usual = whole_at(definition, "tilesetDefUid", -1);
    const Uid uid = layer.tileset.value_or(usual);
    const json::Object* tileset = draft.tilesets.find(uid);
    const bool overrides = uid != usual || whole_at(instance, "overrideTilesetUid", -1) == uid;
    assign(instance,
           {{"__tilesetDefUid", tileset ? uid : json::Value()},
            {"__tilesetRelPath", tileset ? *json::find(*tileset, "relPath") : json::Value()},
            {"overrideTilesetUid", tileset != nullptr && overrides ? uid : json::Value()}});
}

json::Object finish_instance(LayerDraft layer, const json::Object& definition, Draft& draft) {
    json::Object instance = std::move(layer.members);
    draft.conform("layer", instance);
    if (text_at(instance, "iid").empty()) json::set(instance, "iid", draft.iids.claim());
    const Point shift = layer.offset - offset_of(definition);
    const LayerKind kind = kind_of(definition);
    assign(instance, {{"__identifier", text_at(definition, "identifier")},
                      {"__type", layer_kinds[static_cast<std::size_t>(kind)]},
                      {"__cWid", layer.cells.width},
                      {"__cHei", layer.cells.height},
                      {"__gridSize", grid_of(definition)},
                      {"__opacity", number_at(definition, "displayOpacity")},
                      {"__pxTotalOffsetX", layer.offset.x},
                      {"__pxTotalOffsetY", layer.offset.y},
                      {"layerDefUid", whole_at(definition, "uid")},
                      {"pxOffsetX", shift.x},
                      {"pxOffsetY", shift.y}});
    write_tileset(layer, definition, draft, instance);
    json::set(instance, "intGridCsv", std::move(layer.values));
    json::set(instance, "entityInstances", std::move(layer.entities));
    json::set(instance, kind == LayerKind::tiles ? "gridTiles" : "autoLayerTiles",
              stream_tiles(std::move(layer.tiles), kind != LayerKind::tiles));
    return instance;
}

}  // namespace

LayerKind kind_of(const json::Object& definition) {
    const auto found = std::ranges::find(layer_kinds, text_at(definition, "type"));
    return static_cast<LayerKind>(found == layer_kinds.end() ? 0 : found - layer_kinds.begin());
}

std::int32_t grid_of(const json::Object& definition) {
    return static_cast<std::int32_t>(whole_at(definition, "gridSize"));
}

Point offset_of(const json::Object& definition) {
    return floor_to_point({number_at(definition, "pxOffsetX"), number_at(definition, "pxOffsetY")});
}

Result<LayerDraft> start_instance(const json::Object& definition, Size level, Point offset,
                                  std::int64_t most_values) {
    const Point shift = offset - offset_of(definition);
    const std::int32_t grid = grid_of(definition);
    LayerDraft layer{.offset = offset,
                     .cells = {cells_across(std::int64_t{level.width} - shift.x, grid),
                               cells_across(std::int64_t{level.height} - shift.y, grid)}};
    if (kind_of(definition) != LayerKind::int_grid) return layer;
    if (layer.cells.area() > most_values) {
        return Error(ErrorCode::invalid_input,
                     fmt::format("layer {} would have {} values; the limit is {}",
                                 in_quotes(text_at(definition, "identifier")),
                                 to_string(layer.cells), most_values));
    }
    layer.values.resize(layer.cells.area());
    return layer;
}

bool copy_values(const ValueLayer& values, Vec2 corner, LayerDraft& instance,
                 json::Object& definition, Draft& draft) {
    const Vec2 grid = Vec2{1, 1} * grid_of(definition);
    const Vec2 size = to_vec2(values.cell_size);
    const Vec2 start = corner - to_vec2(instance.offset) + grid * 0.5;
    std::set<std::int32_t> used;
    bool all_fit = true;
    for (const Point cell : CellsIn(values.values.size())) {
        const std::int32_t value = values.values[cell];
        if (value == 0) continue;
        const Point first = floor_to_point((start + to_vec2(cell) * size) / grid);
        const Rect covered =
            intersection(Rect::at(first, cells_in(values.cell_size, grid_of(definition))),
                         Rect::at({}, instance.cells));
        all_fit = all_fit && value > 0 && !covered.empty();
        if (value < 0) continue;
        used.insert(value);
        for (std::int64_t row = covered.y; row < covered.bottom(); ++row) {
            std::fill_n(instance.values.begin() + row * instance.cells.width + covered.x,
                        covered.width, value);
        }
    }
    define_values(values, used, definition, draft);
    return all_fit;
}

Result<json::Array> finish_layers(LayerDrafts& layers, const json::Object& level, Draft& draft) {
    const Point size = floor_to_point({number_at(level, "pxWid"), number_at(level, "pxHei")});
    json::Array instances;
    for (const json::Object& definition : draft.layers.list()) {
        const auto drafted = layers.find(&definition);
        Result<LayerDraft> layer = drafted != layers.end()
                                       ? std::move(drafted->second)
                                       : start_instance(definition, {size.x, size.y},
                                                        offset_of(definition), draft.most_values);
        if (!layer) return layer.error();
        json::set(layer->members, "levelId", whole_at(level, "uid"));
        instances.emplace_back(finish_instance(*std::move(layer), definition, draft));
    }
    std::ranges::reverse(instances);
    return instances;
}

}  // namespace tileloom::formats::ldtk
