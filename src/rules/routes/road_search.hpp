#pragma once

#include <vector>

#include "routes/road_necks.hpp"

namespace tileloom::rules::routes {

/// A place that roads join.
struct Site {
    std::vector<Point> gates;  ///< Never empty, and all on land.
    Rect bounds;               ///< The bounding box of the gates.

    Point centre() const { return bounds.origin() + Point{bounds.width / 2, bounds.height / 2}; }
};

struct RoadQuery {
    const Site& from;
    const Site& to;
    Rect box;  ///< Confines the road. It lies on the board, and holds both sites.
    /// The road is meant as a short cut, so earlier roads attract it less.
    bool is_loop = false;
    const Necks* necks = nullptr;  ///< Speeds up a long search, without changing its result.
};

struct Way {
    Path path;  ///< Empty if no route was found.
    /// The search was turned back at the edge of the box, so a larger one might do.
    bool met_edge = false;
};

/// Finds a cheap road, though not always the cheapest. Reads the box and the cells around it; with
/// a `reach` in the settings, also a bridge's length further.
Way find_way(const Ground& ground, const Roads& settings, const RoadQuery& query, const Job& job);

}  // namespace tileloom::rules::routes
