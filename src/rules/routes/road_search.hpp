#pragma once

#include <vector>

#include "routes/road_necks.hpp"

namespace tileloom::rules::routes {

/// A place that roads join.
struct Site {
    std::vector<Point> gates;  ///< Never empty, and all on land.
    Rect bounds;               ///< Around them.

    Point centre() const { return bounds.origin() + Point{bounds.width / 2, bounds.height / 2}; }
};

struct Errand {
    const Site& from;
    const Site& to;
    Rect box;  ///< The road stays in it. It lies on the board, and holds both sites.
    /// It is meant as a short cut, so earlier roads draw it less.
    bool is_loop = false;
    const Necks* necks = nullptr;  ///< With them a long way is found sooner. It is the same way.
};

struct Way {
    Path path;  ///< Empty if there is none.
    /// The search was turned back at the edge of the box, so a larger one might do.
    bool met_edge = false;
};

/// A cheap road, though not always the cheapest. Without a `reach` in the settings, it reads only
/// the box and the cells around it; with one, it reads as far again as a bridge is long.
Way find_way(const Ground& ground, const Roads& settings, const Errand& errand, const Job& job);

}  // namespace tileloom::rules::routes
