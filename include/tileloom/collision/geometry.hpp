#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <tileloom/collision/options.hpp>
#include <tileloom/core/job.hpp>
#include <tileloom/map/map.hpp>

// All collision is in logical pixels, with the offsets of layers and groups.
namespace tileloom {

/// Whole cells of one class.
struct CollisionRect {
    Box box;
    std::string class_name;
    bool one_way = false;  ///< Then it is one row high, so that each row can be stood on.

    friend bool operator==(const CollisionRect&, const CollisionRect&) = default;
};

/// One shape of one tile, where that tile is drawn, or of an object.
struct CollisionShape {
    Shape shape;  ///< As `transformed` gives it.
    std::string class_name;
    bool one_way = false;
    std::uint32_t layer = 0;  ///< Its id.
    Point cell;               ///< Of its tile, or that has the top left corner of its object.
    const MapObject* source = nullptr;  ///< Owned by the tileset, or by the object layer.

    friend bool operator==(const CollisionShape&, const CollisionShape&) = default;
};

/// Both lists go layer by layer from the bottom up, and then row by row.
struct CollisionGeometry {
    std::vector<CollisionRect> rects;
    std::vector<CollisionShape> shapes;

    friend bool operator==(const CollisionGeometry&, const CollisionGeometry&) = default;
};

/// Merges the whole cells of each layer into rectangles, growing right and then down. Every other
/// shape passes through, as does a box on a cell that is already claimed.
///
/// Fails on tiles of a staggered or hexagonal grid, a layer that is not there or is an image, and a
/// shape or an offset that is not finite.
Result<CollisionGeometry> extract_collision(const Map& map, const CollisionOptions& options = {},
                                            const Job& job = {});

}  // namespace tileloom
