#include "layer_reader.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <tileloom/core/reading_order.hpp>
#include <tileloom/core/text.hpp>

namespace tileloom {
namespace {

std::string class_of_value(const ValueLayer& layer, std::int32_t value) {
    const auto meaning = layer.legend.find(value);
    const bool named = meaning != layer.legend.end() && !meaning->second.name.empty();
    return named ? meaning->second.name : std::to_string(value);
}

}  // namespace

CellSource cell_source(const ValueLayer& layer) {
    return [&layer](Point cell) -> std::optional<std::string> {
        if (!layer.values.bounds().contains(cell) || layer.values[cell] == 0) return {};
        return class_of_value(layer, layer.values[cell]);
    };
}

namespace collision {
namespace {

constexpr std::int64_t max_source_cells = std::int64_t{1} << 32;

std::optional<Rect> narrowed(std::optional<Rect> a, std::optional<Rect> b) {
    if (a && b) return intersection(*a, *b);
    return a ? a : b;
}

Error layer_fault(const Layer& layer, const std::string& cause, std::string hint = {}) {
    return {ErrorCode::invalid_input, "layer " + in_quotes(layer.name) + cause, std::move(hint)};
}

Result<LayerGrid> grid_of(const Map& map, const Layer& layer, Vec2 shift) {
    const Projection& projection = layer.tiles() ? layer.tiles()->projection() : map.projection();
    const Size cell = layer.values() ? layer.values()->cell_size : projection.logical_cell_size();
    if (cell.empty() || std::max(cell.width, cell.height) > Projection::max_cell_side)
        return layer_fault(layer, " cannot have cells of " + to_string(cell));
    const Vec2 offset = projection.logical_offset(layer.effective_style().offset + shift);
    const bool in_range =
        std::abs(offset.x) <= farthest_pixel && std::abs(offset.y) <= farthest_pixel;
    if (!in_range) return layer_fault(layer, " has an offset that is not within a billion pixels");
    return LayerGrid{cell, offset};
}

Result<SourceReach> reach_of_source(const Layer& layer, std::optional<Rect> region, Gaps gaps) {
    const TileLayer* tiles = layer.tiles();
    if (!tiles) return SourceReach{layer.values()->values.bounds()};
    std::optional<Rect> area = narrowed(tiles->bounds(), region);
    bool is_cut_short = false;
    if (!area && gaps == Gaps::asked) {
        Rect box;
        for (const Chunk* chunk : tiles->chunks()) box = enclosing(box, chunk->area);
        is_cut_short = std::max(box.width, box.height) == INT32_MAX;
        area = box;
    }
    if (!area || (area->size().area() <= max_source_cells && !is_cut_short))
        return SourceReach{area};
    return layer_fault(layer,
                       ": " + to_string(area->size()) + " cells are too many for a cell source",
                       "give a smaller region");
}

}  // namespace

/// Whether cells count that lie in no chunk.
bool LayerReader::is_dense() const {
    return layer_->tiles() == nullptr || (source_ && source_->area);
}

std::vector<const ObjectPart*> LayerReader::objects_in(std::optional<Rect> area) const {
    if (!objects_) objects_ = parts_of_objects(*map_, *layer_, *context_);
    const auto first_from = [&](Point cell) {
        return std::ranges::lower_bound(*objects_, cell, ReadingOrder(), &ObjectPart::cell);
    };
    std::vector<const ObjectPart*> found;
    for (auto one = area ? first_from(area->origin()) : objects_->begin();
         one != objects_->end() && (!area || one->cell.y < area->bottom());) {
        if (!area || area->contains(one->cell)) {
            found.push_back(&*one++);
        } else {
            one = first_from({area->x, one->cell.y + (one->cell.x < area->x ? 0 : 1)});
        }
    }
    return found;
}

std::vector<Rect> LayerReader::blocks(std::optional<Rect> area) const {
    std::vector<Rect> found;
    if (layer_->objects()) {
        for (const ObjectPart* one : objects_in(area)) found.push_back(Rect::at(one->cell, {1, 1}));
        return found;
    }
    const TileLayer* tiles = layer_->tiles();
    area = narrowed(area, context_->options().region);
    if (is_dense())
        area = narrowed(area, tiles ? source_->area : layer_->values()->values.bounds());
    if (area && area->empty()) return {};
    if (is_dense()) return {*area};

    const std::vector<const Chunk*> chunks = area ? tiles->chunks_touching(*area) : tiles->chunks();
    found.reserve(chunks.size());
    for (const Chunk* chunk : chunks) found.push_back(*narrowed(chunk->area, area));
    return found;
}

Rect LayerReader::affected_by(Rect edited) const {
    if (!source_ || is_dense()) return edited;
    // The source's cells come and go with the chunk that they lie in.
    const TileLayer& tiles = *layer_->tiles();
    const Point last = edited.origin() + Point{edited.width - 1, edited.height - 1};
    return enclosing(tiles.chunk_area(tiles.chunk_of(edited.origin())),
                     tiles.chunk_area(tiles.chunk_of(last)));
}

Reading LayerReader::read(std::optional<Rect> area) {
    Reading reading;
    if (layer_->objects()) {
        const auto& filter = context_->options().filter;
        for (const ObjectPart* one : objects_in(area)) {
            if (!filter || filter(*one->part.source, one->home))
                reading.loose.push_back({&one->part, one->cell});
        }
        return reading;
    }
    const std::vector<Rect> all = blocks(area);
    for (auto band = all.begin(); band != all.end();) {
        const auto band_end =
            std::find_if(band, all.end(), [&](const Rect& block) { return block.y != band->y; });
        for (std::int32_t down = 0; down < band->height; ++down) {
            if (context_->is_stopped()) return {};
            for (auto block = band; block != band_end; ++block)
                read_row({block->x, block->y + down}, block->width, reading);
        }
        band = band_end;
    }
    return reading;
}

void LayerReader::read_row(Point first, std::int32_t width, Reading& reading) {
    const TileLayer* tiles = layer_->tiles();
    for (std::int32_t across = 0; across < width; ++across) {
        const Point cell{first.x + across, first.y};
        Surface surface = source_ ? ask_source(cell) : no_surface;
        if (tiles) {
            surface = add_tile(cell, tiles->tile_at(cell), surface, reading.loose);
        } else if (surface == no_surface) {
            surface = surface_of_value(layer_->values()->values[cell]);
        }
        if (surface != no_surface)
            append(reading.runs, {cell.y, cell.x, std::int64_t{cell.x} + 1, surface});
    }
}

Surface LayerReader::ask_source(Point cell) {
    const std::optional<std::string> class_name = context_->options().cells(cell);
    return class_name ? context_->surface_of(*class_name) : no_surface;
}

Surface LayerReader::surface_of_value(std::int32_t value) {
    if (value == 0) return no_surface;
    const auto [entry, is_new] = value_surfaces_.try_emplace(value);
    if (is_new) entry->second = context_->surface_of(class_of_value(*layer_->values(), value));
    return entry->second;
}

std::vector<Part> LayerReader::parts_for(Tile tile) {
    if (!is_marker_) return parts_of(*layer_, tile, *context_);
    if (rules_out_marker(*layer_, tile, context_->options())) context_->set_marker(*layer_, false);
    return {marker_part(*layer_, tile, *context_)};
}

/// Returns the surface that has the cell afterwards.
Surface LayerReader::add_tile(Point cell, Tile tile, Surface claimed,
                              std::vector<PlacedPart>& loose) {
    if (tile.empty()) return claimed;
    const auto [entry, is_new] = parts_.try_emplace(tile.word());
    if (is_new) entry->second = parts_for(tile);

    const auto& filter = context_->options().filter;
    for (const Part& part : entry->second) {
        if (filter && !filter(*part.source, cell)) continue;
        if (claimed == no_surface && part.fills == Point{}) {
            claimed = part.surface;
        } else {
            loose.push_back({&part, cell});
        }
    }
    return claimed;
}

Result<std::vector<LayerReader>> open_layers(const Map& map, Context& context, Gaps gaps,
                                             Vec2 shift) {
    const auto layers = choose_layers(map, context);
    if (!layers) return layers.error();
    const auto lowest = std::ranges::find_if(
        *layers, [](const ChosenLayer& one) { return one.layer->objects() == nullptr; });
    if (map.projection().is_staggered() && (lowest != layers->end() || layers->empty())) {
        return Error(ErrorCode::invalid_input,
                     "tile collision does not work on a " +
                         std::string(name_of(map.projection().kind)) + " grid",
                     "use an orthogonal or isometric map, or draw the collision as objects and "
                     "choose their layer");
    }

    std::optional<SourceReach> source;
    if (context.options().cells != nullptr) {
        if (lowest == layers->end())
            return Error(ErrorCode::invalid_input,
                         "the cell source has no layer to give it a grid");
        const auto reach = reach_of_source(*lowest->layer, context.options().region, gaps);
        if (!reach) return reach.error();
        source = *reach;
    }
    std::vector<LayerReader> readers;
    for (auto one = layers->begin(); one != layers->end(); ++one) {
        const Result<LayerGrid> grid = grid_of(map, *one->layer, shift);
        if (!grid) return grid.error();
        readers.emplace_back(map, *one, *grid, one == lowest ? source : std::nullopt, context);
    }
    return readers;
}

}  // namespace collision
}  // namespace tileloom
