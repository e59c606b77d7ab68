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

Rect chunks_of(const TileLayer& layer, Rect area) {
    const Point first = layer.chunk_of(area.origin());
    const Point last = layer.chunk_of(area.origin() + Point{area.width - 1, area.height - 1});
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

/// The streamer's own write, which is no edit. Without `tiles`, it empties the area.
Status show(TileLayer& layer, Rect area, std::span<const Tile> tiles) {
    detail::LayerWatcher* watcher = detail::LayerWatcher::of(layer);
    detail::LayerWatcher::set(layer, nullptr);
    Status written = tiles.empty() ? layer.fill(area, Tile{}) : layer.write(area, tiles);
    detail::LayerWatcher::set(layer, watcher);
    return written;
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

void Residents::begin(detail::LayerWatcher& watcher) {
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        TileLayer& layer = *tiles_of(index);
        detail::LayerWatcher::set(layer, &watcher);
        for (const Chunk* chunk : layer.chunks()) {
            resident_at(layer, chunk->position).parts[index] = {
                .revision = chunk->revision, .tiles = chunk->tiles, .is_games_own = true};
        }
    }
}

void Residents::end(Journal& journal) {
    record_edits(journal);
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        if (TileLayer* layer = tiles_of(index)) detail::LayerWatcher::set(*layer, nullptr);
    }
    for (const auto& [position, resident] : std::exchange(loaded_, {})) clear_parts(resident);
    for (const auto& [position, resident] : std::exchange(unloaded_, {})) clear_parts(resident);
}

/// Past the last one if the layer was moved out of the map.
std::size_t Residents::index_of(const TileLayer& layer) const {
    std::size_t index = 0;
    while (index < layers_.size() && tiles_of(index) != &layer) ++index;
    return index;
}

Status Residents::check_size(std::size_t layer, Rect area) const {
    constexpr std::int64_t most = Streamer::max_unloaded_cells;
    std::int64_t unloaded = area.size().area();
    if (unloaded <= most) return {};
    for (const auto& [position, resident] : loaded_)
        unloaded -= intersection(area, resident.area).size().area();
    if (unloaded <= most) return {};
    return layer_fault(layers_[layer].name,
                       "cannot take an edit of " + to_string(area.size()) + " cells: over " +
                           std::to_string(most) + " of them are not loaded",
                       "edit the area in parts");
}

/// Of a chunk that is not loaded. Blank if the game has not touched it.
const Residents::Part& Residents::early_part(std::size_t layer, Point position) const {
    static const Part untouched;
    const auto found = unloaded_.find(position);
    return found == unloaded_.end() ? untouched : found->second.parts[layer];
}

Residents::Resident& Residents::resident_at(const TileLayer& layer, Point position) {
    if (const auto found = loaded_.find(position); found != loaded_.end()) return found->second;
    Resident& resident = unloaded_[position];
    resident.area = layer.chunk_area(position);
    resident.parts.resize(layers_.size());
    return resident;
}

Status Residents::before_write(const TileLayer& layer, Rect area) {
    const std::size_t index = index_of(layer);
    if (index == layers_.size()) return {};
    if (Status allowed = check_size(index, area); !allowed) return allowed;
    const Rect chunks = chunks_of(layer, area);
    for (const Point offset : CellsIn(chunks.size())) {
        Resident& resident = resident_at(layer, chunks.origin() + offset);
        const Chunk shape{.area = resident.area};
        std::vector<bool>& written = resident.parts[index].written;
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

/// Lays the game's own tiles, and then the edits, over the source's.
Status Residents::complete(Point position, ChunkContent& content,
                           std::span<const CellEdit> edits) const {
    const Rect area = grid().chunk_area(position);
    if (Status usable = check(content, area); !usable) return usable;
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
        const Part& part = early_part(layer, position);
        if (part.is_games_own) content.layers[layers_[layer].name] = part.tiles;
    }
    apply(edits, area, map_->tilesets(), content);
    return {};
}

Result<Residents::Part> Residents::fill(std::size_t layer, Point position,
                                        ChunkContent& content) const {
    TileLayer& target = *tiles_of(layer);
    const std::string& name = layers_[layer].name;
    Part part{.tiles = std::move(content.layers[name]),
              .is_games_own = early_part(layer, position).is_games_own,
              .is_filled = true};
    if (part.tiles.empty() && target.find_chunk(position) == nullptr) return part;
    if (const Status written = show(target, target.chunk_area(position), part.tiles); !written)
        return layer_fault(name, "got a bad tile: " + written.error().message);
    part.revision = revision_of(target.find_chunk(position));
    return part;
}

Status Residents::install(Point position, ChunkContent& content, std::span<const CellEdit> edits) {
    if (Status completed = complete(position, content, edits); !completed) return completed;
    Resident resident{grid().chunk_area(position)};
    resident.parts.reserve(layers_.size());
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
        Result<Part> part = fill(layer, position, content);
        if (part) {
            resident.parts.push_back(*std::move(part));
            continue;
        }
        // The tiles that are put back came from those layers.
        for (std::size_t done = 0; done < layer; ++done)
            static_cast<void>(
                show(*tiles_of(done), resident.area, early_part(done, position).tiles));
        return part.error();
    }
    loaded_[position] = std::move(resident);
    unloaded_.erase(position);
    lent_.erase(position);
    return {};
}

Result<std::vector<Point>> Residents::to_fetch(const TileLayer& layer, Rect area) const {
    if (const Status present = check(); !present) return present.error();
    const std::size_t index = index_of(layer);
    std::vector<Point> positions;
    if (index == layers_.size()) return positions;
    if (const Status allowed = check_size(index, area); !allowed) return allowed.error();
    const Rect chunks = chunks_of(layer, area);
    for (const Point offset : CellsIn(chunks.size())) {
        const Point position = chunks.origin() + offset;
        if (!contains(position) && !early_part(index, position).is_filled)
            positions.push_back(position);
    }
    return positions;
}

Status Residents::lend(const TileLayer& layer, Point position, ChunkContent& content,
                       std::span<const CellEdit> edits) {
    if (Status completed = complete(position, content, edits); !completed) return completed;
    const std::size_t index = index_of(layer);
    Result<Part> part = fill(index, position, content);
    if (!part) return part.error();
    resident_at(layer, position).parts[index] = *std::move(part);
    lent_.insert(position);
    return {};
}

void Residents::take_back(const std::function<bool(Point position)>& stays, Journal& journal) {
    std::erase_if(lent_, [&](Point position) {
        if (stays(position)) return false;
        let_go(position, std::move(unloaded_.extract(position).mapped()), journal);
        return true;
    });
}

void Residents::evict(Point position, Journal& journal) {
    let_go(position, std::move(loaded_.extract(position).mapped()), journal);
}

/// Keeps only the parts that are the game's own.
void Residents::let_go(Point position, Resident resident, Journal& journal) {
    record_edits(position, resident, journal);
    clear_parts(resident);
    if (std::ranges::none_of(resident.parts, &Part::is_games_own)) return;
    for (Part& part : resident.parts) {
        if (!part.is_games_own) part = {};
    }
    unloaded_[position] = std::move(resident);
}

void Residents::clear_parts(const Resident& resident) const {
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
        const Part& part = resident.parts[layer];
        if (part.revision != 0 && !part.is_games_own && tiles_of(layer) != nullptr)
            static_cast<void>(show(*tiles_of(layer), resident.area, {}));
    }
}

void Residents::record_edits(Point position, Resident& resident, Journal& journal) {
    const Rect area = resident.area;
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
        Part& part = resident.parts[layer];
        const TileLayer* shown = tiles_of(layer);
        if (!shown) continue;
        const Chunk* chunk = shown->find_chunk(position);
        if (part.revision == revision_of(chunk) && part.written.empty()) continue;
        part.tiles.resize(area.size().area());
        part.written.resize(part.tiles.size());
        for (std::int32_t index = 0; index < std::ssize(part.tiles); ++index) {
            const Tile tile = chunk ? chunk->tiles[index] : Tile{};
            // A placed tile must outlast a change of the source that gives the same today. Erasing
            // what is known to be empty is no edit, so a game may clear an overlay every frame.
            const bool is_meant = part.written[index] && !(tile.empty() && part.is_filled);
            if (std::exchange(part.tiles[index], tile) == tile && !is_meant) continue;
            const Point cell = area.origin() + Point{index % area.width, index / area.width};
            journal.record(position, CellEdit{layers_[layer].name, cell, tile});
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

}  // namespace tileloom::streaming
