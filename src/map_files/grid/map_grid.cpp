#include "grid/map_grid.hpp"

#include <algorithm>
#include <set>

#include <tileloom/files/json/printer.hpp>
#include <tileloom/files/json/properties.hpp>
#include <tileloom/map_files/grid/grid_contents.hpp>
#include <tileloom/map_files/loading.hpp>

namespace tileloom::formats {
namespace {

/// Numbers the tiles of all tilesets in order, and after them the turned tiles that the map uses.
class TileNumbers {
public:
    TileNumbers(const Map& map, std::span<const Layer* const> layers) : tilesets_(map.tilesets()) {
        std::vector<std::uint32_t> used(tilesets_.size());
        for (const Layer* layer : layers) {
            for (const Chunk* chunk : layer->tiles()->chunks()) {
                for (const Tile tile : chunk->tiles) see(tile, used);
            }
        }
        for (std::size_t i = 0; i < tilesets_.size(); ++i) {
            const Tileset& tileset = *tilesets_[i];
            const std::uint32_t count = tileset.knows_its_count() ? tileset.id_limit() : used[i];
            firsts_.push_back(firsts_.back() + static_cast<std::int32_t>(count));
        }
        std::int32_t next = firsts_.back();
        for (auto& [word, number] : turned_) number = next++;
    }

    std::int32_t of(Tile tile) const {
        if (tile.empty()) return -1;
        if (tile.orientation() != Orientation{}) return turned_.at(tile.word());
        return firsts_[tile.tileset()] + static_cast<std::int32_t>(tile.id());
    }

    json::Array names() const {
        json::Array all;
        for (std::uint32_t set = 0; set < tilesets_.size(); ++set) {
            for (std::int32_t id = 0; id < firsts_[set + 1] - firsts_[set]; ++id)
                all.emplace_back(name_of(*Tile::pack(id, set)));
        }
        for (const auto& [word, number] : turned_) all.emplace_back(name_of(Tile::from_word(word)));
        return all;
    }

private:
    void see(Tile tile, std::vector<std::uint32_t>& used) {
        if (tile.empty()) return;
        used[tile.tileset()] = std::max(used[tile.tileset()], tile.id() + 1);
        if (tile.orientation() != Orientation{}) turned_[tile.word()];
    }

    std::string name_of(Tile tile) const {
        const Orientation turn = tile.orientation();
        return fmt::format("{} {}{}{}{}{}", tilesets_[tile.tileset()]->name(), tile.id(),
                           turn.transpose ? " transpose" : "", turn.flip_x ? " flip_x" : "",
                           turn.flip_y ? " flip_y" : "", turn.hex_turn ? " hex_turn" : "");
    }

    const TilesetList& tilesets_;
    std::vector<std::int32_t> firsts_{0};
    std::map<std::uint32_t, std::int32_t> turned_;
};

class GridWriter {
public:
    GridWriter(const Map& map, std::vector<const Layer*> layers, Rect area)
        : map_(map), layers_(std::move(layers)), area_(area), numbers_(map, layers_) {}

    Status write_csv(Saving& saving) const {
        std::set<std::string> taken;
        for (const Layer* layer : layers_) {
            const auto sink = layers_.size() == 1 ? saving.options.open(saving.path)
                                                  : saving.companions.open_table(free_sibling_of(
                                                        saving.path, layer->name, ".csv", taken));
            if (!sink) return sink.error();
            Status written =
                area_.empty() ? (*sink)("\n") : write_table(area_.size(), rows_of(*layer), *sink);
            if (!written) return written;
        }
        return {};
    }

    Status write_json(Saving& saving) const {
        json::Array layers;
        for (const Layer* layer : layers_) {
            const json::Stream rows = [this, layer](TextOutput& out) {
                write_rows(out, area_.size(), rows_of(*layer), "\n    ", "");
            };
            layers.emplace_back(json::Object{{"name", layer->name}, {"rows", rows}});
        }
        const auto sink = saving.options.open(saving.path);
        if (!sink) return sink.error();
        return json::print(json::Object{{"version", plain_grid_version},
                                        {"x", area_.x},
                                        {"y", area_.y},
                                        {"width", area_.width},
                                        {"height", area_.height},
                                        {"tiles", numbers_.names()},
                                        {"layers", std::move(layers)},
                                        {"entities", entities(saving)}},
                           *sink);
    }

private:
    RowReader rows_of(const Layer& layer) const {
        return [this, &layer, tiles = std::vector<Tile>(area_.width)](
                   std::int32_t y, std::span<std::int32_t> row) mutable {
            layer.tiles()->read({area_.x, area_.y + y, area_.width, 1}, tiles);
            std::ranges::transform(tiles, row.begin(),
                                   [&](Tile tile) { return numbers_.of(tile); });
        };
    }

    json::Array entities(Saving& saving) const {
        json::Array all;
        const Projection& grid = map_.projection();
        for (const Layer& layer : map_.layers()) {
            if (!layer.objects()) continue;
            const Vec2 offset = grid.logical_offset(layer.effective_style().offset);
            for (const MapObject& object : layer.objects()->objects) {
                const Box box = object.shape.bounds();
                const Vec2 centre = box.origin() + box.size() * 0.5 + offset;
                const Vec2 cell = grid.is_staggered()
                                      ? to_vec2(grid.pixel_to_cell(grid.logical_to_pixel(centre))) +
                                            Vec2{0.5, 0.5}
                                      : centre / to_vec2(grid.logical_cell_size());
                all.emplace_back(json::Object{
                    {"id", object.source_id.empty() ? std::to_string(object.id) : object.source_id},
                    {"class", object.class_name},
                    {"x", cell.x},
                    {"y", cell.y},
                    {"properties", json::to_json(object.properties, saving.references())}});
            }
        }
        return all;
    }

    const Map& map_;
    std::vector<const Layer*> layers_;
    Rect area_;
    TileNumbers numbers_;
};

}  // namespace

Status write_map_grid(const Format& format, std::span<const Map> maps, const Notes& /*file_notes*/,
                      Saving& saving) {
    if (maps.size() > 1) {
        return Error(ErrorCode::invalid_input,
                     fmt::format("a grid holds one level, not {}", maps.size()),
                     "choose one level (--level NAME)");
    }
    const Map& map = maps.front();
    const bool is_csv = format.format == MapFormat::csv;
    std::vector<const Layer*> layers;
    Rect area = map.settings().infinite ? Rect{} : Rect::at({}, map.size());
    for (const Layer& layer : map.layers()) {
        if (!layer.tiles()) continue;
        layers.push_back(&layer);
        area = enclosing(area, layer.tiles()->used_area());
    }
    if (area.size().area() > Loading::max_cells / std::max<std::int64_t>(std::ssize(layers), 1))
        return Error(ErrorCode::invalid_input, "the tiles lie too far apart for one grid");
    if (is_csv && layers.empty())
        return Error(ErrorCode::invalid_input, "the map has no tile layer");

    saving.lose(
        is_csv
            ? "CSV holds only the numbers of the tiles"
            : "the plain grid holds only tiles and the centres of objects; Tiled's JSON is .tmj");
    const GridWriter writer(map, std::move(layers), area);
    return is_csv ? writer.write_csv(saving) : writer.write_json(saving);
}

}  // namespace tileloom::formats
