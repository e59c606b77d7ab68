#include <tileloom/world/spawner.hpp>

#include <tileloom/core/text.hpp>

namespace tileloom {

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
