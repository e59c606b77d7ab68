#pragma once

#include <cstdint>
#include <string>

#include <tileloom/rules/filter.hpp>
#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

struct Pick {
    Marker marker;  ///< A copy goes to the centre of each cell, with `Role::picked`.
    Matcher where;
    /// The highest wins, and equals are drawn by a hash of their positions; so a constant picks at
    /// random. Negate it for the lowest. A cell where it is NaN does not qualify.
    Filter score;
    std::int32_t count = 1;
    double apart = 0;       ///< The least straight distance between two of these picks.
    bool optional = false;  ///< Fewer than `count` will do.
};

/// Takes the best cell, then the best that is far enough from it, and so on, and adds the markers
/// in that order. If too few qualify, it adds none and fails with `budget_exhausted`. Needs the
/// whole board.
Stage pick_cells(std::string name, Pick settings);

}  // namespace tileloom::rules
