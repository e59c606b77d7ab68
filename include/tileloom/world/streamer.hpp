#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tileloom/map/map.hpp>
#include <tileloom/world/chunk_source.hpp>
#include <tileloom/world/store.hpp>

namespace tileloom {

/// Lends the library workers: it has `task` run once, on any thread, and returns at once.
/// Destroying a task that has not run is safe, and fails its work.
using TaskLauncher = std::function<void(std::function<void()> task)>;

struct StreamerOptions {
    using Duration = std::chrono::nanoseconds;

    /// The tile layers to fill, by name; by default all. They share bounds and a chunk size.
    std::vector<std::string> layers;
    /// An object layer to keep the entities of the loaded chunks in, so that they are drawn.
    /// Adding, changing or erasing its objects edits the world. Those that it holds before
    /// streaming begins are the game's own: they are never evicted or saved.
    std::optional<std::string> entity_layer;

    /// In chunks around those that a camera sees. A diagonal step counts as one.
    std::int32_t load_radius = 1;
    std::int32_t unload_radius = 2;
    /// An update fails if its cameras and pins ask for more.
    std::int64_t max_chunks = 65'536;

    /// An update requests at most this many chunks, and installs at most as many from workers.
    std::int32_t chunk_budget = 8;
    /// Once an update has taken this long, it only evicts, installs and requests one chunk each.
    std::optional<Duration> time_budget;

    /// Without it, the source and the store are called within `update`.
    TaskLauncher launch;
    /// The most requests that the workers hold at once, cancelled ones included.
    std::int32_t max_pending = 32;
    /// A request that the workers have held this long is cancelled, and counts as failed.
    std::optional<Duration> timeout;
    /// The wait before a failed request or save is tried again. It doubles with each failure.
    Duration first_retry = std::chrono::milliseconds(100);
    Duration longest_retry = std::chrono::seconds(10);

    /// It must outlive the streamer. Without one, edits outlast eviction in memory.
    WorldStore* store = nullptr;
    /// How often edits to chunks that are still loaded go to the store.
    std::optional<Duration> autosave = std::chrono::seconds(5);

    std::function<Duration()> clock;  ///< By default, the steady clock.
};

enum class ChunkState : std::uint8_t {
    absent,
    pending,  ///< A worker has the request.
    failed,   ///< It will be requested again.
    loaded,   ///< Even if it is empty.
};

/// What one update did. Positions are in chunks.
struct StreamReport {
    std::vector<Point> unloaded;
    std::vector<Point> loaded;
    std::vector<Error> failures;  ///< Of requests and saves, which will be tried again.
    std::size_t missing = 0;      ///< How many chunks are wanted and not yet loaded.
};

/// Keeps chunks loaded until it is destroyed or assigned to.
class ChunkPin {
public:
    ChunkPin() = default;

private:
    friend class Streamer;
    explicit ChunkPin(Rect cells) : cells_(std::make_shared<const Rect>(cells)) {}

    std::shared_ptr<const Rect> cells_;
};

/// Fills a map's layers around its cameras, and empties them again. The game edits the layers as
/// usual, whether the chunk is loaded or not: each edit is kept, and laid over the source's tiles.
/// A tile that the game writes is an edit even where the source gives the same.
///
/// A chunk that a layer has before streaming begins stands in for the source's, and is never
/// evicted. One thread uses the streamer and the map; workers touch neither.
class Streamer {
public:
    /// A write to a layer, or a `fetch`, fails if more of its cells than this are not loaded.
    static constexpr std::int64_t max_unloaded_cells = 1 << 22;

    /// `map` must outlive it, and not move. An earlier streamer of one of its tile layers saves,
    /// evicts and stops.
    static Result<Streamer> create(Map& map, ChunkSource source, StreamerOptions options = {});

    Streamer(Streamer&& other) noexcept;
    Streamer& operator=(Streamer&& other) noexcept;
    Streamer(const Streamer&) = delete;
    Streamer& operator=(const Streamer&) = delete;
    /// Cancels its requests, waits for those that are running, tries to save, and evicts all that
    /// it loaded. Call `save` first to learn whether saving worked.
    ~Streamer();

    /// Evicts, installs what workers have finished, and requests the nearest chunks that are
    /// missing, ties in reading order. The first update that wants a chunk has no budget.
    ///
    /// A view is what one camera shows, in the map's display pixels. It fails, and changes nothing,
    /// on a view that is not finite, past `max_chunks`, or if one of its layers was removed.
    Result<StreamReport> update(std::span<const Box> views);
    Result<StreamReport> update(Box view) { return update({&view, 1}); }

    /// From the next update, the chunks of those cells are wanted as if a camera saw them.
    [[nodiscard]] ChunkPin pin(Rect cells);

    ChunkState state_of(Point position) const;
    /// Those of a loaded chunk. Edits made in the entity layer show here after the next save or
    /// autosave. Valid until the next call that is not `const`.
    std::span<const MapObject> entities(Point position) const;
    /// A copy of a loaded entity as it stands, to change and put back.
    std::optional<MapObject> find_entity(const std::string& source_id);
    /// Adds an entity, or replaces the one with its `source_id`, and returns that id. One with no
    /// id gets a random one. Neither the chunk that it leaves nor its new one need be loaded.
    ///
    /// Fails on a place that is not finite, an unknown tile, or one of the game's own objects.
    Result<std::string> put_entity(MapObject entity);
    /// The source never brings it back. Its chunk need not be loaded.
    void remove_entity(const std::string& source_id);

    /// Returns once the store has every edit and removal so far. After a failure they are still in
    /// memory, and the next save takes them too. Fails without a store.
    Status save();

private:
    class State;
    explicit Streamer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace tileloom
