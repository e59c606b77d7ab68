#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <tileloom/world/streamer.hpp>

#include "journal.hpp"

namespace tileloom::streaming {

/// The tiles of the loaded chunks, and those that the game has put where nothing is loaded.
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

    /// Each is null once its layer is removed.
    TileLayer* tiles_of(std::size_t layer) const;
    std::optional<std::uint32_t> entity_layer() const { return entity_layer_; }

    bool contains(Point position) const { return loaded_.contains(position); }
    /// In reading order.
    std::vector<Point> positions() const;

    /// Takes the chunks that the layers have to be the game's own, and has `watcher` hear of
    /// writes.
    void begin(detail::WriteWatcher& watcher);
    /// Leaves only the game's own chunks in the layers.
    void end(Journal& journal);

    /// Marks those cells of `area` that are not loaded as edits, whatever is written to them.
    Status before_write(const TileLayer& layer, Rect area);
    /// Records the cells that changed since they were installed or last recorded.
    void record_edits(Journal& journal);
    /// The same for one chunk that is not loaded, which `install` needs first.
    void record_early_edits(Point position, Journal& journal);

    /// Takes the content's tiles. Changes nothing if it fails.
    Status install(Point position, ChunkContent& content, std::span<const CellEdit> edits);
    void evict(Point position, Journal& journal);

private:
    /// One layer's part of a chunk, as it was last seen.
    struct Part {
        std::size_t layer = 0;
        std::uint64_t revision = 0;  ///< 0 while the layer has no chunk there.
        std::vector<Tile> tiles;     ///< May be empty, if they all are.
        /// By cell, whether it was written while not loaded. Empty if none was.
        std::vector<bool> written;
        bool is_games_own = false;
    };

    struct Resident {
        Rect area;
        std::vector<Part> parts;
    };

    explicit Residents(Map& map) : map_(&map) {}

    Status add_layer(const Layer& layer);
    Status check(const ChunkContent& content, Rect area) const;
    std::int64_t unloaded_cells_in(Rect area) const;
    Part& unloaded_part(const TileLayer& tiles, std::size_t layer, Point position);
    Status write_parts(Point position, ChunkContent& content, Resident& resident);
    void restore(const Resident& earlier, Rect area);
    void clear_parts(const Resident& resident);
    void record_edits(Point position, Resident& resident, Journal& journal);

    Map* map_;
    std::vector<StreamedLayer> layers_;
    std::optional<std::uint32_t> entity_layer_;
    std::map<Point, Resident, ReadingOrder> loaded_;  ///< Each has a part for every layer.
    /// The game's own chunks, and those that it wrote to, while they are not loaded.
    std::map<Point, Resident, ReadingOrder> unloaded_;
};

}  // namespace tileloom::streaming
