#include <tileloom/world/spawner.hpp>

#include <unordered_set>

#include <tileloom/core/job.hpp>
#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>

namespace tileloom {
namespace {

struct PlannedSpawn {
    const ObjectDescriptor* object;
    const std::string* key;
    const Spawner::Factory* factory;
};

SpawnError refuse_object(SpawnError::Reason reason, const ObjectDescriptor& object,
                         const std::string& key, Error error) {
    const std::string name = object.id.empty() ? "an object" : "object " + in_quotes(object.id);
    error.message = "cannot spawn " + name + " of class " + in_quotes(key) + " in layer " +
                    in_quotes(object.layer->name) + ": " + error.message;
    SpawnError failure(std::move(error), reason);
    failure.object_id = object.id;
    failure.class_name = key;
    return failure;
}

SpawnError cancelled_spawn() {
    return {cancellation(), SpawnError::Reason::cancelled};
}

SpawnError factory_failure(const PlannedSpawn& planned, const Error& cause,
                           const std::stop_token& stop) {
    // A factory that gives up when it is asked to has not failed.
    if (cause.code == ErrorCode::cancelled && stop.stop_requested()) return cancelled_spawn();
    SpawnError failure =
        refuse_object(SpawnError::Reason::factory_failed, *planned.object, *planned.key, cause);
    failure.cause = cause;
    return failure;
}

Error missing_factory(const Spawner& spawner, const std::string& key) {
    std::vector<std::string_view> keys;
    for (const auto& [known, factory] : spawner.factories) {
        if (factory) keys.push_back(known);
    }
    return {ErrorCode::invalid_input, "there is no factory for it", suggest(key, keys)};
}

Result<std::vector<PlannedSpawn>, SpawnError> plan_spawns(
    const Spawner& spawner, std::span<const ObjectDescriptor> objects) {
    std::vector<PlannedSpawn> plan;
    std::unordered_set<std::string_view> ids;
    for (const ObjectDescriptor& object : objects) {
        const std::string key = spawner.key_of ? spawner.key_of(object) : object.object->class_name;
        if (!object.id.empty() && !ids.insert(object.id).second) {
            return refuse_object(SpawnError::Reason::duplicate_id, object, key,
                                 {ErrorCode::invalid_input, "an earlier object has the same id"});
        }
        const auto found = spawner.factories.find(key);
        if (found != spawner.factories.end() && found->second != nullptr) {
            plan.push_back({&object, &found->first, &found->second});
        } else if (spawner.refuse_unknown) {
            return refuse_object(SpawnError::Reason::unknown_class, object, key,
                                 missing_factory(spawner, key));
        }
    }
    return plan;
}

}  // namespace

ObjectDescriptor describe_object(const Map& map, const Layer& layer, const MapObject& object) {
    const bool is_numbered = object.source_id.empty() && object.id != 0;
    return {is_numbered ? std::to_string(object.id) : object.source_id, &object, &layer, &map};
}

std::vector<ObjectDescriptor> describe_objects(const Map& map) {
    std::vector<ObjectDescriptor> descriptors;
    for (const Layer& layer : map.layers()) {
        if (!layer.objects()) continue;
        for (const MapObject& object : layer.objects()->objects)
            descriptors.push_back(describe_object(map, layer, object));
    }
    return descriptors;
}

Result<SpawnSet, SpawnError> Spawner::spawn(std::span<const ObjectDescriptor> objects,
                                            const SpawnContext& context) const {
    if (context.stop.stop_requested()) return cancelled_spawn();
    const auto plan = plan_spawns(*this, objects);
    if (!plan) return plan.error();

    SpawnSet made;  // Its destructor is the rollback.
    made.log_ = context.log;
    for (const PlannedSpawn& planned : *plan) {
        if (context.stop.stop_requested()) break;
        auto spawned = (*planned.factory)(*planned.object, context);
        if (!spawned) return factory_failure(planned, spawned.error(), context.stop);
        if (*spawned) made.add(planned.object->id, *std::move(spawned));
    }
    if (context.stop.stop_requested()) return cancelled_spawn();
    return made;
}

Result<SpawnSet, SpawnError> Spawner::spawn(const Map& map, const SpawnContext& context) const {
    return spawn(describe_objects(map), context);
}

SpawnSet::SpawnSet(SpawnSet&& other) noexcept {
    *this = std::move(other);
}

SpawnSet& SpawnSet::operator=(SpawnSet&& other) noexcept {
    if (this == &other) return *this;
    clear();
    entries_.swap(other.entries_);
    by_id_.swap(other.by_id_);
    log_.swap(other.log_);
    return *this;
}

SpawnSet::~SpawnSet() {
    clear();
}

void SpawnSet::add(const std::string& id, std::unique_ptr<Spawned> spawned) {
    entries_.push_back({id, std::move(spawned)});
    if (!id.empty()) by_id_.emplace(id, entries_.back().spawned.get());
}

void SpawnSet::clear() {
    while (!entries_.empty()) {
        // Taken out first, so that the set is whole if the object looks into it as it leaves.
        const Entry leaving = std::move(entries_.back());
        entries_.pop_back();
        by_id_.erase(leaving.id);
        const Status left = leaving.spawned->despawn();
        if (left || !log_) continue;
        Error error = left.error();
        error.message = "cannot despawn object " + in_quotes(leaving.id) + ": " + error.message;
        log_(error);
    }
}

}  // namespace tileloom
