#pragma once

#include <vector>

#include <tileloom/collision/geometry.hpp>

// A map's collision as objects without ids, for a layer that editors and engines can read. One that
// stops only what comes from above has the property `one_way_property`.
namespace tileloom {

/// From `extract_collision`.
Result<std::vector<MapObject>> collision_objects(const Map& map,
                                                 const CollisionOptions& options = {});
/// From `trace_outlines`: polygons, and polylines for one-way edges.
Result<std::vector<MapObject>> outline_objects(const Map& map,
                                               const CollisionOptions& options = {});

}  // namespace tileloom
