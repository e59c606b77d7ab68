#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <tileloom/map/layer_watcher.hpp>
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
    void begin(detail::LayerWatcher& watcher);
    /// Leaves only the game's own chunks in the layers.
    void end(Journal& journal);

    /// Marks the cells of `area` as written.
    Status before_write(const TileLayer& layer, Rect area);
    /// Records the cells that were edited since they were installed or last recorded.
    void record_edits(Journal& journal);
    /// The same for one chunk that is not loaded, which `install` and `lend` need first.
    void record_early_edits(Point position, Journal& journal);

    /// Takes the content's tiles. Changes nothing if it fails.
    Status install(Point position, ChunkContent& content, std::span<const CellEdit> edits);
    void evict(Point position, Journal& journal);

    /// The chunks of `area` that are neither loaded nor lent to that layer.
    Result<std::vector<Point>> to_fetch(const TileLayer& layer, Rect area) const;
    /// Gives one layer the tiles of a chunk, which still does not count as loaded.
    Status lend(const TileLayer& layer, Point position, ChunkContent& content,
                std::span<const CellEdit> edits);
    /// Empties the lent chunks that are not to stay.
    void take_back(const std::function<bool(Point position)>& stays, Journal& journal);

private:
    /// One layer's part of a chunk, as it was last seen.
    struct Part {
        std::uint64_t revision = 0;  ///< 0 while the layer has no chunk there.
        std::vector<Tile> tiles;     ///< May be empty, if they all are.
        std::vector<bool> written;   ///< By cell. Empty if none was.
        bool is_games_own = false;
        bool is_filled = false;  ///< Whether it was loaded or lent, and so shows the world.
    };

    struct Resident {
        Rect area;
        std::vector<Part> parts;  ///< By layer.
    };

    explicit Residents(Map& map) : map_(&map) {}

    Status add_layer(const Layer& layer);
    Status check(const ChunkContent& content, Rect area) const;
    std::size_t index_of(const TileLayer& layer) const;
    Status check_size(std::size_t layer, Rect area) const;
    const Part& early_part(std::size_t layer, Point position) const;
    Resident& resident_at(const TileLayer& layer, Point position);
    Status complete(Point position, ChunkContent& content, std::span<const CellEdit> edits) const;
    Result<Part> fill(std::size_t layer, Point position, ChunkContent& content) const;
    void let_go(Point position, Resident resident, Journal& journal);
    void clear_parts(const Resident& resident) const;
    void record_edits(Point position, Resident& resident, Journal& journal);

    Map* map_;
    std::vector<StreamedLayer> layers_;
    std::optional<std::uint32_t> entity_layer_;
    std::map<Point, Resident, ReadingOrder> loaded_;
    /// The game's own chunks, and those that it wrote to or fetched, while they are not loaded.
    std::map<Point, Resident, ReadingOrder> unloaded_;
    std::set<Point, ReadingOrder> lent_;  ///< Those of `unloaded_` that it fetched.
};

}  // namespace tileloom::streaming
