#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <tileloom/rules/filter.hpp>
#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

/// A bridge runs straight from bank to bank, is one cell wide, and touches no other.
struct Bridges {
    Matcher over;  ///< The water. Roads enter it only by bridge, whatever `Roads::over` says.
    Tag across;    ///< Set, with the road's tag, on bridges that run from left to right.
    Tag down;
    std::int32_t longest = 4;  ///< In cells, from 1 to 64.
    double cost = 8;           ///< For each cell, from 1 to 255.
};

struct Roads {
    MarkerMatcher between;
    Tag tag;  ///< Cells that already have the tag are roads to be reused.
    Matcher over;
    /// The cost of building on a cell, clamped from 1 to 255 and counted in eighths.
    Filter cost = 1.0;
    double turn_cost = 2;  ///< From 0 to 255. A turn straight after another costs three times this.
    std::optional<Bridges> bridges;
    std::int32_t width = 1;  ///< From 1 to 16. Roads narrow where `over` leaves no room.
    /// The share of pairs of neighbouring markers that get a link which the network does not need.
    /// Where the way round is short enough, that link just follows it.
    double loops = 0.25;
    /// Markers of one group are the gates of one place, and a road to any of them will do.
    bool by_group = false;

    /// From 6 to 1024 for an endless world, and otherwise 0. Markers up to two thirds of the reach
    /// apart are linked, each pair by itself and within a box no larger than the reach. A link that
    /// finds no route is left out, so one network is not promised. Not with `by_group`.
    std::int32_t reach = 0;
};

/// Joins markers by roads whose cells meet side to side, and counts the cells that became road.
/// Without a `reach` they form one network, or else it fails with `budget_exhausted`.
Stage build_roads(std::string name, Roads settings);

}  // namespace tileloom::rules
