#pragma once

#include <any>
#include <atomic>
#include <memory>
#include <optional>
#include <stop_token>
#include <string_view>
#include <utility>
#include <vector>

#include <tileloom/map/map.hpp>
#include <tileloom/world/resource_scope.hpp>
#include <tileloom/world/spawner.hpp>
#include <tileloom/world/world_layout.hpp>

namespace tileloom {

/// Lists the levels of a world and makes their maps. `open_levels` gives one for a file.
class LevelProvider {
public:
    virtual ~LevelProvider() = default;

    /// The same for as long as the provider lives.
    virtual const WorldLayout& layout() const = 0;

    /// A new map of one of the layout's levels. Whatever must outlive the map goes in `resources`.
    /// Several threads may call it at once, even for one level.
    virtual Result<Map> load(const LevelInfo& level, ResourceScope& resources,
                             std::stop_token stop) = 0;
};

/// A loaded level. Unloading empties it, whoever still holds it: its objects go first, then its
/// map, then its resources. As with any container, no thread may use those while another unloads.
class LiveLevel {
public:
    const LevelInfo& info() const { return info_; }
    /// False from the moment that unloading starts. Any thread may ask.
    bool is_loaded() const { return loaded_; }

    /// Null once it is unloaded.
    Map* map() { return map_ ? &*map_ : nullptr; }
    const Map* map() const { return map_ ? &*map_ : nullptr; }
    const SpawnSet& objects() const { return objects_; }
    ResourceScope& resources() { return resources_; }

private:
    friend class WorldRuntime;

    LiveLevel(LevelInfo info, const ResourceScope& world)
        : info_(std::move(info)), resources_(world.child()) {}

    LevelInfo info_;
    std::atomic<bool> loaded_ = false;
    ResourceScope resources_;
    std::optional<Map> map_;
    SpawnSet objects_;
};

struct WorldRuntimeOptions {
    /// The runtime's scope is a child of this one, which it never releases and does not keep.
    const ResourceScope* parent = nullptr;
    TeardownLog log;  ///< Called on whichever thread tears a level down.
};

struct LevelRequest {
    const Spawner* spawner = nullptr;  ///< Null spawns nothing.
    std::any data;                     ///< For `SpawnContext::data`.
    std::stop_token stop;
};

/// Keeps at most one live level for each id. The game decides which, and when.
///
/// Any thread may call it, and so may a provider, a factory or a `Spawned`: it holds no lock while
/// they run. They may not destroy it.
class WorldRuntime {
public:
    /// `provider` must not be null.
    explicit WorldRuntime(std::shared_ptr<LevelProvider> provider,
                          const WorldRuntimeOptions& options = {});
    /// Shuts down.
    ~WorldRuntime();
    WorldRuntime(const WorldRuntime&) = delete;
    WorldRuntime& operator=(const WorldRuntime&) = delete;

    const WorldLayout& layout() const;
    /// For what outlives any one level. Each level's scope is a child of it.
    ResourceScope& resources();

    /// Returns the live level, or else loads and spawns it on the calling thread. After a failure
    /// nothing is left of it, and it may be tried again.
    ///
    /// If another thread is loading it, this waits and shares that outcome. Then `request.stop`
    /// ends only the wait, and the rest of the request is not used.
    Result<std::shared_ptr<LiveLevel>> load(std::string_view id, const LevelRequest& request = {});

    /// Tears a live level down, or cancels its load without waiting for that to end. Returns
    /// whether there was either.
    bool unload(std::string_view id);

    /// Null unless it is live.
    std::shared_ptr<LiveLevel> find(std::string_view id) const;
    /// Whether a load has begun that has neither ended nor been cancelled.
    bool is_loading(std::string_view id) const;
    /// Oldest first.
    std::vector<std::shared_ptr<LiveLevel>> live_levels() const;

    /// Cancels the pending loads and waits for them, unloads the levels newest first, and releases
    /// its own scope. Later loads fail.
    void shut_down();

private:
    class State;
    std::shared_ptr<State> state_;
};

}  // namespace tileloom
