#pragma once

#include <span>
#include <string>
#include <vector>

#include <tileloom/collision/geometry.hpp>
#include <tileloom/core/job.hpp>
#include <tileloom/map/map.hpp>

namespace tileloom {

/// It runs with the solid on its right as seen on the screen, and turns at every point.
struct Outline {
    std::vector<Vec2> points;
    std::string class_name;

    friend bool operator==(const Outline&, const Outline&) = default;
};

/// Both lists are ordered by their first points, row by row.
struct CollisionOutlines {
    /// Clockwise round solids and anticlockwise round holes, from the top left. None repeats a
    /// point, so cells that touch only at a corner stay apart.
    std::vector<Outline> loops;
    /// The tops of one-way cells and shapes: open lines from left to right.
    std::vector<Outline> one_way_edges;

    friend bool operator==(const CollisionOutlines&, const CollisionOutlines&) = default;
};

/// The boundary of all that each class covers, in all the layers together. A curve becomes 32
/// straight pieces a turn. Points and polylines cover nothing, but a polyline can be one-way.
///
/// Fails as `extract_collision` does, on a tile's shape that has over 2048 points or reaches over
/// 255 cells from that tile, and on an object that is larger than a level can be.
Result<CollisionOutlines> trace_outlines(const Map& map, const CollisionOptions& options = {},
                                         const Job& job = {});
/// The same for several maps, each at its `place`, with no seam where two of them touch.
Result<CollisionOutlines> trace_outlines(std::span<const Map> world,
                                         const CollisionOptions& options = {}, const Job& job = {});

}  // namespace tileloom
