#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include <tileloom/world/streamer.hpp>

#include "journal.hpp"

namespace tileloom::streaming {

/// The loaded chunks. It alone writes to the map.
class Residents {
public:
    struct StreamedLayer {
        std::uint32_t id = 0;
        std::string name;  ///< As it was at the start.
    };

    /// Fails unless the options name layers that can be streamed together.
    static Result<Residents> create(Map& map, const StreamerOptions& options);

    const Map& map() const { return *map_; }
    std::span<const StreamedLayer> layers() const { return layers_; }
    /// Fails if one of the layers was removed.
    Status check() const;
    /// A layer, for the chunks and bounds that all share. `check` must pass.
    const TileLayer& grid() const { return *tiles_of(0); }

    bool contains(Point position) const { return chunks_.contains(position); }
    /// In reading order.
    std::vector<Point> positions() const;
    std::span<const MapObject> entities(Point position) const;

    /// Changes nothing if it fails.
    Status install(Point position, ChunkContent content, const WorldEdits& edits);
    /// Records the cells that changed since they were installed or last recorded.
    void record_edits(Journal& journal);
    /// Its entities stay in their layer until `sweep_entities`.
    void evict(Point position, Journal& journal);
    void sweep_entities();
    void remove_entity(const std::string& id);

private:
    /// One layer's part of a chunk, as it was last seen.
    struct Part {
        std::size_t layer = 0;
        std::uint64_t revision = 0;  ///< 0 while the layer has no chunk there.
        std::vector<Tile> tiles;     ///< May be empty, if they all are.
    };

    struct Resident {
        Rect area;
        std::vector<Part> parts;  ///< None for a layer where the game had a chunk of its own.
        std::vector<MapObject> entities;
    };

    explicit Residents(Map& map) : map_(&map) {}

    Status add_layer(const Layer& layer);
    /// Each is null once its layer is removed.
    TileLayer* tiles_of(std::size_t layer) const;
    ObjectLayer* entity_layer() const;

    Status check(const ChunkContent& content, Rect area) const;
    Status write_parts(Point position, ChunkContent& content, Resident& resident);
    void clear_parts(const Resident& resident);
    void record_edits(Point position, Resident& resident, Journal& journal);

    Map* map_;
    std::vector<StreamedLayer> layers_;
    std::uint32_t entity_layer_ = 0;
    std::map<Point, Resident, ReadingOrder> chunks_;
    std::unordered_set<std::string> leaving_;
};

}  // namespace tileloom::streaming
