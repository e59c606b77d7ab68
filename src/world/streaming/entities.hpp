#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <tileloom/core/random.hpp>
#include <tileloom/world/streamer.hpp>

#include "journal.hpp"

namespace tileloom::streaming {

/// The loaded entities. It finds the game's edits by comparing the entity layer with its own copy.
class Entities {
public:
    /// The objects that the layer has now are the game's own.
    Entities(Map& map, std::optional<std::uint32_t> layer, const TileLayer& grid, Journal& journal);

    std::span<const MapObject> in_chunk(Point position) const;
    std::optional<MapObject> find(const std::string& id);
    Result<std::string> put(MapObject entity);
    void remove(const std::string& id);

    /// Records the objects that were added to the layer, erased from it or moved. Other changes
    /// cost more to find, and can wait until the entity is evicted.
    void record_moves();
    void record_edits();

    /// Each needs `record_moves` first, unless the game has had no turn since.
    void install(Rect area, std::vector<MapObject> generated, WorldEdits& edits);
    void evict(const std::function<bool(Point position)>& stays);
    /// Whether an entity has entered a chunk that is not loaded since the last eviction.
    bool has_strays() const { return has_strays_; }

private:
    struct Entry {
        Point cell;  ///< A cell of its chunk.
        std::vector<MapObject>* group = nullptr;
        std::size_t index = 0;   ///< In `group`.
        std::size_t slot = 0;    ///< In the layer, when it was last seen there.
        std::uint64_t seen = 0;  ///< The last `survey_` that found it in the layer.

        MapObject& known() const { return (*group)[index]; }
    };

    /// Null if there is none, or it was removed.
    std::vector<MapObject>* objects() const;
    bool is_games_own(const MapObject& object) const;
    std::string new_id();
    Point chunk_of(Point cell) const;
    Point cell_of(const MapObject& entity) const;

    /// Null unless it is loaded. Its `slot` is up to date.
    Entry* locate(const std::string& id);
    Entry& enter(MapObject entity, Point cell);
    void leave_group(const Entry& entry);
    /// Makes `entity` the known state of its id, and records it.
    Entry& record(const MapObject& entity);
    void record_erased();

    Map& map_;
    std::optional<std::uint32_t> layer_;
    Projection grid_;
    std::optional<Rect> bounds_;
    Size chunk_size_;
    Journal& journal_;

    std::map<Point, std::vector<MapObject>, ReadingOrder> groups_;  ///< By chunk.
    std::unordered_map<std::string, Entry> entries_;
    std::unordered_set<std::string> own_ids_;
    std::unordered_set<std::uint32_t> own_numbers_;  ///< Of those that have no `source_id`.
    std::size_t own_count_ = 0;                      ///< At the last survey.
    std::uint64_t survey_ = 0;
    bool has_strays_ = false;
    std::optional<Random> random_;
};

}  // namespace tileloom::streaming
