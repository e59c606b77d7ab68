#pragma once

#include <map>
#include <utility>
#include <vector>

#include <tileloom/map/object_query.hpp>
#include <tileloom/world/world_layout.hpp>

namespace tileloom::formats::worlds {

/// Where a level lies in its world. One with empty bounds has no neighbours.
struct Footprint {
    Rect bounds;
    std::int64_t depth = 0;
};

/// Finds the neighbours of levels without trying every pair.
class FootprintIndex {
public:
    explicit FootprintIndex(std::vector<Footprint> footprints);

    /// The levels that touch this one at its own depth, or overlap it at the next. Sorted by index.
    std::vector<std::pair<std::size_t, LevelSide>> neighbours_of(std::size_t index) const;

private:
    std::vector<Footprint> footprints_;
    std::vector<MapObject> outlines_;
    std::map<std::int64_t, ObjectIndex> by_depth_;
};

}  // namespace tileloom::formats::worlds
