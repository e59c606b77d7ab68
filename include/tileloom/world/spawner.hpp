#pragma once

#include <any>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include <tileloom/map/map.hpp>

namespace tileloom {

class ResourceScope;

/// One object of a map, as a factory sees it. It is valid until objects are added or removed.
struct ObjectDescriptor {
    /// The object's `source_id`, or else its `id` as text. Empty if it has neither.
    std::string id;
    const MapObject* object = nullptr;
    const Layer* layer = nullptr;
    const Map* map = nullptr;
};

ObjectDescriptor describe_object(const Map& map, const Layer& layer, const MapObject& object);
/// In document order: layers from the bottom up, and then as each lists its objects.
std::vector<ObjectDescriptor> describe_objects(const Map& map);

/// The base of what a game makes of an object. Its destructor takes it out of the game.
class Spawned {
public:
    virtual ~Spawned() = default;

    /// For the part of leaving that can fail. It is called once, just before the destructor.
    virtual Status despawn() { return {}; }
};

/// Takes the failures of `Spawned::despawn`, which never stop a teardown.
using TeardownLog = std::function<void(const Error&)>;

/// What every factory of one spawn is given.
struct SpawnContext {
    std::any data;  ///< The game's own.
    std::stop_token stop;
    ResourceScope* resources = nullptr;  ///< The level's, when a `WorldRuntime` spawns.
    TeardownLog log;
};

/// Owns what one spawn made, and tears it down newest first.
class SpawnSet {
public:
    struct Entry {
        std::string id;
        std::unique_ptr<Spawned> spawned;
    };

    SpawnSet() = default;
    SpawnSet(SpawnSet&& other) noexcept;
    SpawnSet& operator=(SpawnSet&& other) noexcept;
    ~SpawnSet();

    /// Oldest first.
    std::span<const Entry> entries() const { return entries_; }

    /// By `ObjectDescriptor::id`, in constant time. Null if nothing, or no `T`, was made of it.
    template <typename T = Spawned>
    T* find(std::string_view id) const {
        const auto found = by_id_.find(id);
        return found == by_id_.end() ? nullptr : dynamic_cast<T*>(found->second);
    }

    /// As destruction does. While one leaves, those older than it can still be found.
    void clear();

private:
    friend class Spawner;

    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    void add(const std::string& id, std::unique_ptr<Spawned> spawned);

    std::vector<Entry> entries_;
    std::unordered_map<std::string, Spawned*, Hash, std::equal_to<>> by_id_;
    TeardownLog log_;
};

/// Its message says all that its members do, so it can be passed on as a plain `Error`.
struct SpawnError : Error {
    enum class Reason : std::uint8_t { unknown_class, duplicate_id, factory_failed, cancelled };

    SpawnError(Error error, Reason why) : Error(std::move(error)), reason(why) {}

    Reason reason;
    std::string object_id;       ///< Empty after a cancellation, as is the class.
    std::string class_name;      ///< Or what `key_of` gave in its place.
    std::optional<Error> cause;  ///< The factory's own error.
};

/// A pointer to any kind of `Spawned`, null to make nothing of that object, or an `Error`.
class FactoryResult : public Result<std::unique_ptr<Spawned>> {
public:
    template <std::derived_from<Spawned> T>
    FactoryResult(std::unique_ptr<T> spawned)
        : Result(std::unique_ptr<Spawned>(std::move(spawned))) {}
    FactoryResult(std::nullptr_t nothing) : Result(std::unique_ptr<Spawned>(nothing)) {}
    FactoryResult(Error failure) : Result(std::move(failure)) {}
};

/// A table from class to factory. Threads may share one if its callbacks allow it.
class Spawner {
public:
    using Factory = std::function<FactoryResult(const ObjectDescriptor&, const SpawnContext&)>;

    std::map<std::string, Factory> factories;
    /// Chooses the factory, in place of the object's class.
    std::function<std::string(const ObjectDescriptor&)> key_of;
    bool refuse_unknown = false;  ///< Otherwise an object that has no factory is skipped.

    /// Runs the factories one at a time, in order, on the calling thread. It makes everything or
    /// nothing: what was made before a failure or a request to stop is gone when it returns.
    /// A repeated id or a refused class is found before any factory runs.
    Result<SpawnSet, SpawnError> spawn(std::span<const ObjectDescriptor> objects,
                                       const SpawnContext& context = {}) const;
    Result<SpawnSet, SpawnError> spawn(const Map& map, const SpawnContext& context = {}) const;
};

}  // namespace tileloom
