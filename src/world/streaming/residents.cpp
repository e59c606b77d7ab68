#include "residents.hpp"

#include <algorithm>
#include <utility>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>

namespace tileloom::streaming {
namespace {

Error layer_fault(const std::string& name, const std::string& cause, std::string remedy = {}) {
    return {ErrorCode::invalid_input, "layer " + in_quotes(name) + " " + cause, std::move(remedy)};
}

std::uint64_t revision_of(const Chunk* chunk) {
    return chunk ? chunk->revision : 0;
}

/// An edit whose tile the map no longer has is left out, so that the chunk still loads.
void apply(std::span<const CellEdit> edits, Rect area, const TilesetList& tilesets,
           ChunkContent& content) {
    const Chunk shape{.area = area};
    for (const CellEdit& edit : edits) {
        if (!area.contains(edit.cell) || !tilesets.accepts(edit.tile)) continue;
        std::vector<Tile>& tiles = content.layers[edit.layer];
        tiles.resize(area.size().area());
        tiles[shape.index_of(edit.cell)] = edit.tile;
    }
}

}  // namespace

Result<Residents> Residents::create(Map& map, const StreamerOptions& options) {
    Residents residents(map);
    for (const std::string& name : options.layers) {
        const Layer* layer = map.find_layer(name);
        if (layer == nullptr || layer->tiles() == nullptr)
            return layer_fault(name, "is not a tile layer of the map");
    }
    for (const Layer& layer : map.layers()) {
        const bool named = std::ranges::find(options.layers, layer.name) != options.layers.end();
        if (layer.tiles() == nullptr || (!named && !options.layers.empty())) continue;
        if (const Status added = residents.add_layer(layer); !added) return added.error();
    }
    if (residents.layers_.empty())
        return Error(ErrorCode::invalid_input, "the map has no tile layer to stream");
    if (options.entity_layer) {
        const Layer* layer = map.find_layer(*options.entity_layer);
        if (layer == nullptr || layer->objects() == nullptr)
            return layer_fault(*options.entity_layer, "is not an object layer of the map");
        residents.entity_layer_ = layer->id();
    }
    return residents;
}

Status Residents::add_layer(const Layer& layer) {
    if (std::ranges::find(layers_, layer.name, &StreamedLayer::name) != layers_.end())
        return layer_fault(layer.name, "shares its name with another", "rename one of them");
    layers_.push_back({layer.id(), layer.name});
    const TileLayer& tiles = *layer.tiles();
    if (tiles.chunk_size() == grid().chunk_size() && tiles.bounds() == grid().bounds()) return {};
    return layer_fault(
        layer.name, "differs from " + in_quotes(layers_[0].name) + " in its bounds or chunk size",
        "give it a streamer of its own");
}

TileLayer* Residents::tiles_of(std::size_t layer) const {
    Layer* found = map_->find_layer(layers_[layer].id);
    return found ? found->tiles() : nullptr;
}

Status Residents::check() const {
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
        if (!tiles_of(layer))
            return layer_fault(layers_[layer].name, "was removed while streaming");
    }
    return {};
}

std::vector<Point> Residents::positions() const {
    std::vector<Point> all;
    all.reserve(loaded_.size());
    for (const auto& [position, resident] : loaded_) all.push_back(position);
    return all;
}

void Residents::begin(detail::WriteWatcher& watcher) {
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        TileLayer& layer = *tiles_of(index);
        layer.set_watcher(&watcher);
        for (const Chunk* chunk : layer.chunks()) {
            unloaded_part(layer, index, chunk->position) = {
                index, chunk->revision, chunk->tiles, {}, true};
        }
    }
}

void Residents::end(Journal& journal) {
    record_edits(journal);
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        if (TileLayer* layer = tiles_of(index)) layer->set_watcher(nullptr);
    }
    for (const auto& [position, resident] : std::exchange(loaded_, {})) clear_parts(resident);
    for (const auto& [position, resident] : std::exchange(unloaded_, {})) clear_parts(resident);
}

std::int64_t Residents::unloaded_cells_in(Rect area) const {
    std::int64_t count = area.size().area();
    for (const auto& [position, resident] : loaded_)
        count -= intersection(area, resident.area).size().area();
    return count;
}

Residents::Part& Residents::unloaded_part(const TileLayer& tiles, std::size_t layer,
                                          Point position) {
    Resident& resident = unloaded_[position];
    resident.area = tiles.chunk_area(position);
    const auto found = std::ranges::find(resident.parts, layer, &Part::layer);
    return found != resident.parts.end() ? *found : resident.parts.emplace_back(Part{layer});
}

Status Residents::before_write(const TileLayer& layer, Rect area) {
    const Point first = layer.chunk_of(area.origin());
    const Point last = layer.chunk_of(area.origin() + Point{area.width - 1, area.height - 1});
    if (first == last && contains(first)) return {};
    std::size_t index = 0;
    while (index < layers_.size() && tiles_of(index) != &layer) ++index;
    if (index == layers_.size()) return {};
    constexpr std::int64_t most = Streamer::max_unloaded_cells;
    if (area.size().area() > most && unloaded_cells_in(area) > most) {
        return layer_fault(layers_[index].name,
                           "cannot take an edit of " + to_string(area.size()) + " cells: over " +
                               std::to_string(most) + " of them are not loaded",
                           "edit the area in parts");
    }
    for (const Point offset : CellsIn(Size{last.x - first.x + 1, last.y - first.y + 1})) {
        const Point position = first + offset;
        if (contains(position)) continue;
        const Chunk shape{.area = layer.chunk_area(position)};
        std::vector<bool>& written = unloaded_part(layer, index, position).written;
        written.resize(shape.area.size().area());
        const Rect piece = intersection(area, shape.area);
        for (const Point step : CellsIn(piece.size()))
            written[shape.index_of(piece.origin() + step)] = true;
    }
    return {};
}

Status Residents::check(const ChunkContent& content, Rect area) const {
    for (const auto& [name, tiles] : content.layers) {
        if (std::ranges::find(layers_, name, &StreamedLayer::name) == layers_.end() &&
            map_->find_layer(name) == nullptr)
            return layer_fault(name, "comes from the source, but is not in the map");
        if (!tiles.empty() && std::ssize(tiles) != area.size().area()) {
            return layer_fault(name, "got " + std::to_string(tiles.size()) + " tiles for " +
                                         to_string(area.size()) + " cells");
        }
    }
    for (const MapObject& entity : content.entities) {
        if (!entity.source_id.empty()) continue;
        return Error(
            ErrorCode::invalid_input,
            "an entity of class " + in_quotes(entity.class_name) + " has no source_id",
            "give each one a text that is the same every time, such as its class and cell");
    }
    return {};
}

Status Residents::install(Point position, ChunkContent& content, std::span<const CellEdit> edits) {
    const Rect area = grid().chunk_area(position);
    if (Status usable = check(content, area); !usable) return usable;
    auto node = unloaded_.extract(position);
    const Resident none;
    const Resident& earlier = node ? node.mapped() : none;
    // It counts as loaded from here on, so that the streamer's own writes are not taken for edits.
    Resident& resident = loaded_[position] = {area, std::vector<Part>(layers_.size())};
    for (const Part& part : earlier.parts) {
        std::vector<Tile>& tiles = content.layers[layers_[part.layer].name];
        if (part.is_games_own) tiles = part.tiles;
        // Even a layer that the source leaves empty replaces what the game wrote there.
        tiles.resize(area.size().area());
        resident.parts[part.layer].is_games_own = part.is_games_own;
    }
    apply(edits, area, map_->tilesets(), content);
    Status written = write_parts(position, content, resident);
    if (written) return written;
    restore(earlier, area);
    loaded_.erase(position);
    unloaded_.insert(std::move(node));
    return written;
}

Status Residents::write_parts(Point position, ChunkContent& content, Resident& resident) {
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        TileLayer& layer = *tiles_of(index);
        const std::string& name = layers_[index].name;
        Part& part = resident.parts[index];
        part.layer = index;
        part.tiles = std::move(content.layers[name]);
        const Status written =
            part.tiles.empty() ? Status() : layer.write(resident.area, part.tiles);
        if (!written) return layer_fault(name, "got a bad tile: " + written.error().message);
        part.revision = revision_of(layer.find_chunk(position));
    }
    return {};
}

void Residents::restore(const Resident& earlier, Rect area) {
    for (std::size_t index = 0; index < layers_.size(); ++index) tiles_of(index)->clear(area);
    for (const Part& part : earlier.parts) {
        // These tiles came from that layer.
        if (!part.tiles.empty()) static_cast<void>(tiles_of(part.layer)->write(area, part.tiles));
    }
}

void Residents::clear_parts(const Resident& resident) {
    for (const Part& part : resident.parts) {
        TileLayer* layer = tiles_of(part.layer);
        if (layer != nullptr && !part.is_games_own && part.revision != 0)
            layer->clear(resident.area);
    }
}

void Residents::record_edits(Point position, Resident& resident, Journal& journal) {
    const Rect area = resident.area;
    for (Part& part : resident.parts) {
        const TileLayer* layer = tiles_of(part.layer);
        if (!layer) continue;
        const Chunk* chunk = layer->find_chunk(position);
        if (part.revision == revision_of(chunk) && part.written.empty()) continue;
        part.tiles.resize(area.size().area());
        part.written.resize(part.tiles.size());
        for (std::int32_t index = 0; index < std::ssize(part.tiles); ++index) {
            const Tile tile = chunk ? chunk->tiles[index] : Tile{};
            if (std::exchange(part.tiles[index], tile) == tile && !part.written[index]) continue;
            const Point cell = area.origin() + Point{index % area.width, index / area.width};
            journal.record(position, CellEdit{layers_[part.layer].name, cell, tile});
        }
        part.revision = revision_of(chunk);
        part.written = std::vector<bool>();
        if (!chunk) part.tiles = std::vector<Tile>();
    }
}

void Residents::record_edits(Journal& journal) {
    for (auto& [position, resident] : loaded_) record_edits(position, resident, journal);
    for (auto& [position, resident] : unloaded_) record_edits(position, resident, journal);
}

void Residents::record_early_edits(Point position, Journal& journal) {
    if (const auto found = unloaded_.find(position); found != unloaded_.end())
        record_edits(position, found->second, journal);
}

void Residents::evict(Point position, Journal& journal) {
    const auto found = loaded_.find(position);
    Resident& resident = found->second;
    record_edits(position, resident, journal);
    clear_parts(resident);
    std::erase_if(resident.parts, [](const Part& part) { return !part.is_games_own; });
    if (!resident.parts.empty()) unloaded_[position] = std::move(resident);
    loaded_.erase(found);
}

}  // namespace tileloom::streaming
