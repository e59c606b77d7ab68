#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <tuple>

#include <tileloom/formats/world_file.hpp>

namespace tileloom::viewer {

/// A streamer's store that writes to its file only when the user saves.
class HeldEdits final : public WorldStore {
public:
    explicit HeldEdits(std::optional<WorldFile> file) : file_(std::move(file)) {}

    Status save(const WorldEdits& edits) override {
        const std::scoped_lock guard(lock_);
        for (const CellEdit& edit : edits.cells)
            held_[{edit.cell.y, edit.cell.x, edit.layer}] = edit;
        return {};
    }

    Result<WorldEdits> load(Rect area, std::span<const MapObject> entities) override {
        Result<WorldEdits> edits = file_ ? file_->load(area, entities) : WorldEdits();
        const std::scoped_lock guard(lock_);
        for (const auto& [place, edit] : held_) {
            if (edits && area.contains(edit.cell)) edits->cells.push_back(edit);
        }
        return edits;
    }

    Status write_to(WorldFile& file) {
        WorldEdits all;
        const std::scoped_lock guard(lock_);
        for (const auto& [place, edit] : held_) all.cells.push_back(edit);
        return file.save(all);
    }

private:
    std::optional<WorldFile> file_;
    std::mutex lock_;
    std::map<std::tuple<std::int32_t, std::int32_t, std::string>, CellEdit> held_;
};

}  // namespace tileloom::viewer
