#include "journal.hpp"

#include <algorithm>
#include <utility>

namespace tileloom::streaming {

void Journal::record(Point chunk, CellEdit edit) {
    chunks_[chunk][{edit.cell.y, edit.cell.x, std::move(edit.layer)}] = {edit.tile, ++version_};
}

void Journal::record(Point chunk, EntityEdit edit) {
    const std::string id = edit.entity.source_id;
    Fate& fate = entities_[id];
    unlist(id, fate);
    fate = {std::move(edit), chunk, ++version_};
    entities_in_[chunk].insert(id);
}

void Journal::record_removal(const std::string& id) {
    Fate& fate = entities_[id];
    unlist(id, fate);
    fate = {.version = ++version_};
}

void Journal::unlist(const std::string& id, const Fate& fate) {
    if (!fate.edit) return;
    std::set<std::string>& ids = entities_in_.at(fate.chunk);
    ids.erase(id);
    if (ids.empty()) entities_in_.erase(fate.chunk);
}

CellEdit Journal::edit_at(const Place& place, Stamped stamped) {
    const auto& [y, x, layer] = place;
    return {layer, {x, y}, stamped.tile};
}

void Journal::recall(Point chunk, std::span<const MapObject> entities, WorldEdits& edits) const {
    if (const auto found = chunks_.find(chunk); found != chunks_.end()) {
        for (const auto& [place, stamped] : found->second)
            edits.cells.push_back(edit_at(place, stamped));
    }
    for (const MapObject& entity : entities) {
        if (entities_.contains(entity.source_id))
            edits.removed_entities.push_back(entity.source_id);
    }
    std::erase_if(edits.entities, [&](const EntityEdit& stored) {
        return entities_.contains(stored.entity.source_id);
    });
    if (const auto found = entities_in_.find(chunk); found != entities_in_.end()) {
        for (const std::string& id : found->second)
            edits.entities.push_back(*entities_.at(id).edit);
    }
}

void Journal::forget_through(std::uint64_t version) {
    if (version <= forgotten_) return;
    forgotten_ = version;
    for (auto& [position, cells] : chunks_)
        std::erase_if(cells, [&](const auto& cell) { return cell.second.version <= version; });
    std::erase_if(chunks_, [](const auto& chunk) { return chunk.second.empty(); });
    std::erase_if(entities_, [&](const auto& entry) {
        if (entry.second.version > version) return false;
        unlist(entry.first, entry.second);
        return true;
    });
}

WorldEdits Journal::unsaved() const {
    WorldEdits batch;
    for (const auto& [position, cells] : chunks_) {
        for (const auto& [place, stamped] : cells) {
            if (stamped.version > saved_) batch.cells.push_back(edit_at(place, stamped));
        }
    }
    for (const auto& [id, fate] : entities_) {
        if (fate.version <= saved_) continue;
        if (fate.edit) {
            batch.entities.push_back(*fate.edit);
        } else {
            batch.removed_entities.push_back(id);
        }
    }
    return batch;
}

/// A batch holds all of the earlier ones that are not known to be saved. So one that a later batch
/// has overtaken is skipped, and cannot bring old tiles back.
Status Journal::write(const WorldEdits& batch, std::uint64_t version) {
    const std::scoped_lock lock(writing_);
    if (version <= written_) return {};
    Status status = options_.store->save(batch);
    if (status) written_ = version;
    return status;
}

Status Journal::save() {
    if (saved_ == version_) return {};
    Status status = write(unsaved(), version_);
    if (status) saved_ = version_;
    return status;
}

Status Journal::save_in_background(Duration now) {
    if (!saving_ && saved_ < version_ && backoff_.allows(now)) {
        saving_version_ = version_;
        saving_ =
            workers_.start<void>([this, batch = unsaved(), version = version_](
                                     const std::stop_token&) { return write(batch, version); });
    }
    if (!saving_ || !saving_->has_ended()) return {};
    Status status = std::exchange(saving_, nullptr)->take();
    if (status || saving_version_ <= saved_) {
        saved_ = std::max(saved_, saving_version_);
        backoff_ = {};
        return {};
    }
    backoff_.fail(now, options_);
    return status;
}

}  // namespace tileloom::streaming
