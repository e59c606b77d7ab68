#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/dress/ldtk/auto_layer.hpp>
#include <tileloom/files/json/members.hpp>

#include "ldtk/read/planes.hpp"
#include "ldtk/read/reading.hpp"

namespace tileloom::formats::ldtk {
namespace {

LayerTile read_layer_tile(json::Fields& entry) {
    entry.require({"px"});
    if (!entry.has("src")) entry.require({"t"});
    const std::int32_t flips = entry.integer("f", 0, 0, 3);
    LayerTile tile{
        .pixel = floor_to_point(read_pair(entry, "px")),
        .source = entry.has("src") ? floor_to_point(read_pair(entry, "src")) : Point{-1, -1},
        .id = entry.integer("t", 0, 0),
        .flip_x = (flips & 1) != 0,
        .flip_y = (flips & 2) != 0,
        .alpha = std::clamp(entry.number("a", 1), 0.0, 1.0)};
    if (const auto origin = entry.array("d"); !origin.empty()) {
        tile.rule = json::whole_in(origin.front()).value_or(0);
        tile.cell = json::whole_in(origin.back()).value_or(0);
    }
    return tile;
}

class LayerReader {
public:
    LayerReader(json::Fields instance, LevelReading& level)
        : fields_(std::move(instance)),
          level_(level),
          notes_(level.project.make_notes<LayerNotes>(copy_without(
              fields_.value(),
              {"gridTiles", "autoLayerTiles", "entityInstances", "intGridCsv", "intGrid"}))) {
        read_settings();
    }

    void read() {
        Layer* layer = fields_.failed() ? nullptr : add_content();
        if (!layer) return;
        if (settings_.has_rules) notes_->contents.emplace_back("auto-layer rules");
        notes_->plane_offset = layer->style.offset;
        notes_->fingerprint = fingerprint_of(*layer, planes_);
        layer->style = settings_.style;
        layer->style.offset = layer->style.offset + notes_->plane_offset;
        layer->notes = notes_;
    }

private:
    /// An instance repeats most of its definition, and old ones do not.
    void read_settings() {
        const auto& definitions = level_.project.definitions.layers;
        const auto found = definitions.find(read_uid(fields_, "layerDefUid").value_or(-1));
        if (found == definitions.end()) {
            fields_.require({"__type", "__gridSize"});
        } else {
            settings_ = found->second;
        }
        LayerDefinition& s = settings_;
        name_ = level_.project.name_of(NameKind::layer, fields_.text("__identifier", s.identifier));
        s.kind = static_cast<LayerKind>(
            fields_.choice("__type", layer_kinds, static_cast<std::size_t>(s.kind)));
        s.grid = fields_.integer("__gridSize", s.grid, 1, Projection::max_cell_side);
        for (const std::string_view key : {"overrideTilesetUid", "__tilesetDefUid"}) {
            if (fields_.has(key)) s.tileset = read_uid(fields_, key);
        }
        const Point shift{fields_.integer("pxOffsetX", 0, -max_pixel, max_pixel),
                          fields_.integer("pxOffsetY", 0, -max_pixel, max_pixel)};
        s.style.offset = {fields_.number("__pxTotalOffsetX", s.style.offset.x + shift.x),
                          fields_.number("__pxTotalOffsetY", s.style.offset.y + shift.y)};
        s.style.opacity = std::clamp(fields_.number("__opacity", s.style.opacity), 0.0, 1.0);
        s.style.visible = fields_.flag("visible", true);
        const Rect frame = level_.map.frame.value_or(Rect());
        const Size fit = cells_in({frame.width - shift.x, frame.height - shift.y}, s.grid);
        cells_ = {std::max(0, fields_.integer("__cWid", fit.width)),
                  std::max(0, fields_.integer("__cHei", fit.height))};
    }

    Layer* add_content() {
        if (settings_.kind == LayerKind::entities) return add_entities();
        const bool has_values = settings_.kind == LayerKind::int_grid;
        const std::vector<Plane> planes = read_planes();
        if (fields_.failed()) return nullptr;
        if (has_values && !settings_.tileset) return add_values({name_});
        if (!has_values && planes.size() == 1 && planes[0].opacity == 1)
            return add_plane({name_}, planes[0]);

        Layer* group = checked(level_.map.add_group({name_}));
        if (has_values) add_values({name_ + " values", group});
        for (std::size_t i = 0; i < planes.size() && !fields_.failed(); ++i) {
            const std::string number = i == 0 ? "" : fmt::format(" {}", i + 1);
            add_plane({fmt::format("{} tiles{}", name_, number), group}, planes[i]);
        }
        return group;
    }

    Layer* add_entities() {
        Layer* layer = checked(level_.map.add_object_layer({name_}));
        if (!layer) return nullptr;
        layer->objects()->draw_order = ObjectLayer::DrawOrder::index;
        for (const json::Value& entity : fields_.array("entityInstances"))
            layer->objects()->objects.push_back(read_entity(fields_.nested(entity), level_));
        return layer;
    }

    Layer* add_values(NewLayer place) {
        Layer* layer = checked(level_.map.add_value_layer(std::move(place)));
        if (!layer) return nullptr;
        *layer->values() = {.cell_size = {settings_.grid, settings_.grid},
                            .values = fields_.has("intGridCsv") || !fields_.has("intGrid")
                                          ? read_dense_values()
                                          : read_sparse_values(),
                            .legend = settings_.legend};
        return layer;
    }

    Grid<std::int32_t> read_dense_values() {
        fields_.require({"intGridCsv"});
        const auto count = static_cast<std::int64_t>(fields_.count("intGridCsv"));
        if (count != cells_.area()) {
            fields_.fail("intGridCsv",
                         fmt::format("layer {} is {}, so it needs {} values, not {}",
                                     in_quotes(name_), to_string(cells_), cells_.area(), count));
        }
        if (!spend(cells_.area())) return {};
        Grid<std::int32_t> values(cells_);
        auto next = values.cells().begin();
        fields_.for_each("intGridCsv", [&](const json::Value& item) {
            const auto* exact = item.as<std::int64_t>();
            const auto value = exact ? std::optional(*exact) : json::whole_in(item);
            if (value && *value >= 0 && *value <= INT32_MAX) {
                *next++ = static_cast<std::int32_t>(*value);
                return;
            }
            fields_.fail("intGridCsv", fmt::format("the values of layer {} must be from 0 to {}",
                                                   in_quotes(name_), INT32_MAX));
        });
        return values;
    }

    /// Before 0.8, when values counted from 0.
    Grid<std::int32_t> read_sparse_values() {
        if (cells_.empty() || !spend(cells_.area())) return {};
        Grid<std::int32_t> values(cells_);
        for (const json::Value& item : fields_.array("intGrid")) {
            json::Fields cell = fields_.nested(item);
            values.cells()[cell.whole("coordId", 0, 0, cells_.area() - 1)] =
                cell.integer("v", 0, -1, INT32_MAX - 1) + 1;
        }
        return values;
    }

    /// At least one, unless there is a fault.
    std::vector<Plane> read_planes() {
        const std::string_view key =
            settings_.kind == LayerKind::tiles ? "gridTiles" : "autoLayerTiles";
        if (!settings_.tileset) {
            if (fields_.count(key) > 0) warn_of_orphans(*fields_.peek(key));
            return {Plane()};
        }
        TilesetSource* tileset =
            level_.project.find_tileset(*settings_.tileset, fields_, "__tilesetDefUid");
        if (!tileset) return {};
        tileset->offer_to(level_.map);
        if (settings_.has_rules && settings_.kind != LayerKind::tiles)
            level_.auto_layers.emplace_back(notes_, tileset->sheet());

        PlaneSplitter splitter(tileset->side(), Rect::at({}, cells_));
        fields_.for_each(key, [&](const json::Value& item) {
            json::Fields entry = fields_.nested(item);
            const LayerTile& tile = notes_->tiles.emplace_back(read_layer_tile(entry));
            const auto found = tileset->find(tile, entry, level_.map);
            if (!found || splitter.add(stamp_of(tile, *found, tileset->side()))) return;
            fields_.fail(
                key, fmt::format("the tiles of layer {} need over {} planes to keep their order",
                                 in_quotes(name_), max_planes));
        });
        if (notes_->tiles.empty()) return {Plane{.offset = {0, tileset->side() - settings_.grid}}};
        return std::move(splitter).planes();
    }

    void warn_of_orphans(const json::Value& tiles) const {
        level_.project.loading.warnings.push_back(fields_.source().warning(
            tiles.offset,
            "layer " + in_quotes(name_) + " has no tileset, so its tiles are left out"));
    }

    Stamp stamp_of(const LayerTile& tile, TilesetSource::Found found, std::int32_t side) const {
        const std::int32_t grid = settings_.grid;
        const auto [corner, offset] = dressing::ldtk::footing_of(
            grid, settings_.tile_pivot, side, found.size, {tile.flip_x, tile.flip_y});
        const Point cell{floor_div(tile.pixel.x, grid), floor_div(tile.pixel.y, grid)};
        return {.tile = found.tile,
                .cell = cell,
                .offset = wrapped(tile.pixel, {grid, grid}) + offset,
                .opacity = tile.alpha,
                .corner = tile.pixel + corner};
    }

    Layer* add_plane(NewLayer place, const Plane& plane) {
        Rect bounds{0, 0, std::max(1, cells_.width), std::max(1, cells_.height)};
        for (const auto& [cell, tile] : plane.tiles)
            bounds = enclosing(bounds, Rect::at(cell, {1, 1}));
        // Upper planes hold a few scattered tiles.
        TileLayerSettings shape{.bounds = bounds};
        if (!planes_.empty()) shape.chunk_size = {8, 8};
        if (settings_.grid != level_.map.projection().cell_size.width)
            shape.cell_size = Size{settings_.grid, settings_.grid};
        const std::int64_t most_cells = std::ssize(plane.tiles) * shape.chunk_size.area();
        if (!spend(std::min(most_cells, bounds.size().area()))) return nullptr;

        Layer* layer = checked(level_.map.add_tile_layer(std::move(place), shape));
        if (!layer) return nullptr;
        layer->style = {.opacity = plane.opacity, .offset = to_vec2(plane.offset)};
        for (const auto& [cell, tile] : plane.tiles)
            fields_.check({}, layer->tiles()->set_tile(cell, tile));
        planes_.push_back(layer);
        return layer;
    }

    bool spend(std::int64_t cells) const {
        fields_.check({}, level_.project.loading.spend_cells(cells));
        return !fields_.failed();
    }

    Layer* checked(const Result<Layer*>& layer) const {
        return fields_.check({}, layer) ? *layer : nullptr;
    }

    json::Fields fields_;
    LevelReading& level_;
    std::shared_ptr<LayerNotes> notes_;
    LayerDefinition settings_;
    std::string name_;
    Size cells_;
    std::vector<const Layer*> planes_;
};

}  // namespace

void read_layer(json::Fields instance, LevelReading& level) {
    LayerReader(std::move(instance), level).read();
}

}  // namespace tileloom::formats::ldtk
