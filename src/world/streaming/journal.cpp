#include "journal.hpp"

#include <algorithm>
#include <utility>

namespace tileloom::streaming {

void Journal::record(Point chunk, CellEdit edit) {
    chunks_[chunk][{edit.cell.y, edit.cell.x, std::move(edit.layer)}] = {edit.tile, ++version_};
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
        if (removals_.contains(entity.source_id))
            edits.removed_entities.push_back(entity.source_id);
    }
}

void Journal::forget_through(std::uint64_t version) {
    if (version <= forgotten_) return;
    forgotten_ = version;
    for (auto& [position, cells] : chunks_)
        std::erase_if(cells, [&](const auto& cell) { return cell.second.version <= version; });
    std::erase_if(chunks_, [](const auto& chunk) { return chunk.second.empty(); });
    std::erase_if(removals_, [&](const auto& removal) { return removal.second <= version; });
}

WorldEdits Journal::unsaved() const {
    WorldEdits batch;
    for (const auto& [position, cells] : chunks_) {
        for (const auto& [place, stamped] : cells) {
            if (stamped.version > saved_) batch.cells.push_back(edit_at(place, stamped));
        }
    }
    for (const auto& [id, version] : removals_) {
        if (version > saved_) batch.removed_entities.push_back(id);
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
