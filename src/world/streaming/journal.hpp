#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <tuple>

#include <tileloom/core/reading_order.hpp>

#include "workers.hpp"

namespace tileloom::streaming {

/// The edits that the store lacks, or that a request under way may have missed there. Each raises
/// the version by one.
class Journal {
public:
    Journal(const StreamerOptions& options, Workers& workers)
        : options_(options), workers_(workers) {}

    void record(Point chunk, CellEdit edit);
    void record(Point chunk, EntityEdit edit);
    void record_removal(const std::string& id);
    /// Brings the store's `edits` for that chunk and the source's `entities` up to date.
    void recall(Point chunk, std::span<const MapObject> entities, WorldEdits& edits) const;

    /// The store has every edit up to this one.
    std::uint64_t saved_version() const { return saved_; }
    void forget_through(std::uint64_t version);

    /// Both need a store. This one has the workers save, a batch at a time, and reports a failure.
    Status save_in_background(Duration now);
    Status save();

private:
    struct Stamped {
        Tile tile;
        std::uint64_t version = 0;
    };
    using Place = std::tuple<std::int32_t, std::int32_t, std::string>;  ///< Row, column and layer.

    struct Fate {
        std::optional<EntityEdit> edit;  ///< Nothing if the entity was removed.
        Point chunk;
        std::uint64_t version = 0;
    };

    void unlist(const std::string& id, const Fate& fate);
    static CellEdit edit_at(const Place& place, Stamped stamped);
    WorldEdits unsaved() const;
    Status write(const WorldEdits& batch, std::uint64_t version);

    const StreamerOptions& options_;
    Workers& workers_;
    std::map<Point, std::map<Place, Stamped>, ReadingOrder> chunks_;
    std::map<std::string, Fate> entities_;
    /// The ids of the entities with an edit, by chunk.
    std::map<Point, std::set<std::string>, ReadingOrder> entities_in_;
    std::uint64_t version_ = 0;
    std::uint64_t saved_ = 0;
    std::uint64_t forgotten_ = 0;

    std::shared_ptr<Task<void>> saving_;
    std::uint64_t saving_version_ = 0;
    Backoff backoff_;

    std::mutex writing_;
    std::uint64_t written_ = 0;  ///< Under `writing_`.
};

}  // namespace tileloom::streaming
