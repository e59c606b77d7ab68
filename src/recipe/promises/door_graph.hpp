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

/// A level as the sections between its doors, so that playing it costs nothing for each cell.
class DoorGraph {
public:
    /// A door, a key, a start or a goal. It is reached by reaching any of its cells.
    struct Landmark {
        std::vector<Point> cells;
        std::int64_t lock = 0;
    };
    /// The sections and doors that a player has reached.
    using Reached = std::set<std::uint64_t>;

    /// Only `keys` and `ends` can be asked about.
    DoorGraph(rules::Mask ground, std::vector<Landmark> doors, std::vector<Landmark> keys,
              std::span<const Landmark> ends, const Job& job);

    /// Takes keys and opens their doors, but never those of `shut`.
    Reached play(const Landmark& start, std::optional<std::int64_t> shut = {}) const;
    /// With every key but that of `shut` in hand.
    Reached roam(const Landmark& start, std::int64_t shut) const;
    bool holds(const Reached& reached, const Landmark& landmark) const;

private:
    Reached explore(const Landmark& start, std::set<std::int64_t> held,
                    std::optional<std::int64_t> shut) const;
    bool is_beside(const Reached& reached, Point cell) const;
    void enter(Reached& reached, Point cell) const;

    std::vector<Landmark> doors_;
    std::vector<Landmark> keys_;
    std::map<Point, std::uint64_t, ReadingOrder> nodes_;  ///< Of the open cells that matter.
};

}  // namespace tileloom::recipe
