#include "residents.hpp"

#include <algorithm>
#include <utility>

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
void apply(const WorldEdits& edits, Rect area, const TilesetList& tilesets, ChunkContent& content) {
    const Chunk shape{.area = area};
    for (const CellEdit& edit : edits.cells) {
        if (!area.contains(edit.cell) || !tilesets.accepts(edit.tile)) continue;
        std::vector<Tile>& tiles = content.layers[edit.layer];
        tiles.resize(area.size().area());
        tiles[shape.index_of(edit.cell)] = edit.tile;
    }
    if (edits.removed_entities.empty()) return;
    const std::unordered_set<std::string> removed(edits.removed_entities.begin(),
                                                  edits.removed_entities.end());
    std::erase_if(content.entities,
                  [&](const MapObject& entity) { return removed.contains(entity.source_id); });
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

ObjectLayer* Residents::entity_layer() const {
    Layer* found = map_->find_layer(entity_layer_);
    return found ? found->objects() : nullptr;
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
    all.reserve(chunks_.size());
    for (const auto& [position, resident] : chunks_) all.push_back(position);
    return all;
}

std::span<const MapObject> Residents::entities(Point position) const {
    const auto found = chunks_.find(position);
    if (found == chunks_.end()) return {};
    return found->second.entities;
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

Status Residents::install(Point position, ChunkContent content, const WorldEdits& edits) {
    Resident resident{.area = grid().chunk_area(position)};
    if (Status usable = check(content, resident.area); !usable) return usable;
    apply(edits, resident.area, map_->tilesets(), content);
    if (Status written = write_parts(position, content, resident); !written) {
        clear_parts(resident);
        return written;
    }
    resident.entities = std::move(content.entities);
    // A source cannot know which numbers are free in the map.
    for (MapObject& entity : resident.entities) entity.id = 0;
    if (ObjectLayer* layer = entity_layer())
        layer->objects.insert(layer->objects.end(), resident.entities.begin(),
                              resident.entities.end());
    chunks_.emplace(position, std::move(resident));
    return {};
}

Status Residents::write_parts(Point position, ChunkContent& content, Resident& resident) {
    resident.parts.reserve(layers_.size());
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        TileLayer& layer = *tiles_of(index);
        if (layer.find_chunk(position)) continue;
        const std::string& name = layers_[index].name;
        std::vector<Tile>& tiles = content.layers[name];
        const Status written = tiles.empty() ? Status() : layer.write(resident.area, tiles);
        if (!written) return layer_fault(name, "got a bad tile: " + written.error().message);
        resident.parts.push_back(
            {index, revision_of(layer.find_chunk(position)), std::move(tiles)});
    }
    return {};
}

void Residents::clear_parts(const Resident& resident) {
    for (const Part& part : resident.parts) {
        if (TileLayer* layer = tiles_of(part.layer)) layer->clear(resident.area);
    }
}

void Residents::record_edits(Point position, Resident& resident, Journal& journal) {
    const Rect area = resident.area;
    for (Part& part : resident.parts) {
        const TileLayer* layer = tiles_of(part.layer);
        if (!layer) continue;
        const Chunk* chunk = layer->find_chunk(position);
        if (std::exchange(part.revision, revision_of(chunk)) == revision_of(chunk)) continue;
        part.tiles.resize(area.size().area());
        for (std::int32_t index = 0; index < std::ssize(part.tiles); ++index) {
            const Tile tile = chunk ? chunk->tiles[index] : Tile{};
            if (std::exchange(part.tiles[index], tile) == tile) continue;
            const Point cell = area.origin() + Point{index % area.width, index / area.width};
            journal.record(position, {layers_[part.layer].name, cell, tile});
        }
    }
}

void Residents::record_edits(Journal& journal) {
    for (auto& [position, resident] : chunks_) record_edits(position, resident, journal);
}

void Residents::evict(Point position, Journal& journal) {
    Resident resident = std::move(chunks_.extract(position).mapped());
    record_edits(position, resident, journal);
    clear_parts(resident);
    if (!entity_layer()) return;
    for (MapObject& entity : resident.entities) leaving_.insert(std::move(entity.source_id));
}

void Residents::sweep_entities() {
    if (ObjectLayer* layer = entity_layer(); layer != nullptr && !leaving_.empty()) {
        std::erase_if(layer->objects,
                      [&](const MapObject& object) { return leaving_.contains(object.source_id); });
    }
    leaving_.clear();
}

void Residents::remove_entity(const std::string& id) {
    const auto is_it = [&](const MapObject& entity) { return entity.source_id == id; };
    for (auto& [position, resident] : chunks_) {
        if (std::erase_if(resident.entities, is_it) > 0) leaving_.insert(id);
    }
    sweep_entities();
}

}  // namespace tileloom::streaming
