#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include <tileloom/core/job.hpp>
#include <tileloom/core/reading_order.hpp>
#include <tileloom/rules/raster.hpp>
#include <tileloom/rules/splits.hpp>

namespace tileloom::recipe {

/// A level as a graph of the regions between its doors, so that playing it visits no cells.
class DoorGraph {
public:
    /// A door, key, start or goal. Reaching any of its cells reaches the landmark.
    struct Landmark {
        std::vector<Point> cells;
        std::int64_t lock = 0;
    };
    /// The regions and doors that a player has reached.
    using Reached = std::set<std::uint64_t>;

    /// Only `keys` and `ends` can be asked about.
    DoorGraph(rules::Mask ground, std::vector<Landmark> doors, std::vector<Landmark> keys,
              std::span<const Landmark> ends, const Job& job)
        : doors_(std::move(doors)), keys_(std::move(keys)) {
        std::vector<Point> asked;
        std::uint64_t door_node = rules::no_region;
        for (const Landmark& door : doors_) {
            const Point cell = door.cells.front();
            if (ground.area().contains(cell)) ground[cell] = 0;
            nodes_.emplace(cell, ++door_node);
            for (const Side side : all_sides) asked.push_back(cell + step(side));
        }
        for (const std::span<const Landmark> landmarks : {std::span<const Landmark>(keys_), ends}) {
            for (const Landmark& landmark : landmarks)
                asked.insert(asked.end(), landmark.cells.begin(), landmark.cells.end());
        }
        const std::vector<std::uint32_t> regions = rules::regions_at(ground, asked, job);
        for (std::size_t index = 0; index < asked.size(); ++index) {
            if (regions[index] != rules::no_region) nodes_.emplace(asked[index], regions[index]);
        }
    }

    /// Plays from `start`, taking keys and opening their doors, but never the doors of lock `shut`.
    Reached play(const Landmark& start, std::optional<std::int64_t> shut = {}) const {
        return explore(start, {}, shut);
    }

    /// Plays from `start`, holding every key but that of lock `shut`.
    Reached roam(const Landmark& start, std::int64_t shut) const {
        std::set<std::int64_t> held;
        for (const Landmark& door : doors_) held.insert(door.lock);
        return explore(start, std::move(held), shut);
    }

    bool holds(const Reached& reached, const Landmark& landmark) const {
        return std::ranges::any_of(landmark.cells,
                                   [&](Point cell) { return holds(reached, cell); });
    }

private:
    Reached explore(const Landmark& start, std::set<std::int64_t> held,
                    std::optional<std::int64_t> shut) const {
        Reached reached;
        for (const Point cell : start.cells) enter(reached, cell);
        std::vector<const Landmark*> closed;
        for (const Landmark& door : doors_) {
            if (door.lock != shut) closed.push_back(&door);
        }
        const auto opens = [&](const Landmark* door) {
            const Point cell = door->cells.front();
            const auto is_beside = [&](Side side) { return holds(reached, cell + step(side)); };
            if (!held.contains(door->lock) || std::ranges::none_of(all_sides, is_beside))
                return false;
            enter(reached, cell);
            for (const Side side : all_sides) {
                const auto next = nodes_.find(cell + step(side));
                const bool is_section = next != nodes_.end() && next->second < rules::no_region;
                if (is_section) reached.insert(next->second);
            }
            return true;
        };
        do {
            for (const Landmark& key : keys_) {
                if (holds(reached, key)) held.insert(key.lock);
            }
        } while (std::erase_if(closed, opens) > 0);
        return reached;
    }

    bool holds(const Reached& reached, Point cell) const {
        const auto node = nodes_.find(cell);
        return node != nodes_.end() && reached.contains(node->second);
    }

    void enter(Reached& reached, Point cell) const {
        if (const auto node = nodes_.find(cell); node != nodes_.end()) reached.insert(node->second);
    }

    std::vector<Landmark> doors_;
    std::vector<Landmark> keys_;
    /// The node of each open cell that matters.
    std::map<Point, std::uint64_t, ReadingOrder> nodes_;
};

}  // namespace tileloom::recipe
