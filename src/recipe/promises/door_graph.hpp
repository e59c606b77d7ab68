#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include <tileloom/core/job.hpp>
#include <tileloom/core/reading_order.hpp>
#include <tileloom/rules/raster.hpp>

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
              std::span<const Landmark> ends, const Job& job);

    /// Plays from `start`, taking keys and opening their doors, but never the doors of lock `shut`.
    Reached play(const Landmark& start, std::optional<std::int64_t> shut = {}) const;
    /// Plays from `start`, holding every key but that of lock `shut`.
    Reached roam(const Landmark& start, std::int64_t shut) const;
    bool holds(const Reached& reached, const Landmark& landmark) const;

private:
    Reached explore(const Landmark& start, std::set<std::int64_t> held,
                    std::optional<std::int64_t> shut) const;
    bool holds(const Reached& reached, Point cell) const;
    void enter(Reached& reached, Point cell) const;

    std::vector<Landmark> doors_;
    std::vector<Landmark> keys_;
    /// The node of each open cell that matters.
    std::map<Point, std::uint64_t, ReadingOrder> nodes_;
};

}  // namespace tileloom::recipe
