#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/core/job.hpp>
#include <tileloom/map/map.hpp>

// All collision is in logical pixels, with the offsets of layers and groups.
namespace tileloom {

/// The bool property that makes a collision shape, or all those of a tile, an object layer or a
/// marker layer, solid only from above.
inline constexpr std::string_view one_way_property = "one_way";

/// The class of a cell that is solid all over, or nothing.
using CellSource = std::function<std::optional<std::string>(Point cell)>;

/// A value's class is its name in the legend, or else its number. It refers to `layer`.
CellSource cell_source(const ValueLayer& layer);
CellSource cell_source(const ValueLayer&&) = delete;

/// A callback may be asked about a cell several times, and must give the same answer.
struct CollisionOptions {
    /// The ids of layers and groups, hidden or not, and the names of others, which a map need not
    /// have. With neither, all tile layers and value layers.
    ///
    /// A chosen object layer gives its objects, and a chosen tile layer with no collision of its
    /// own makes each painted cell solid. Neither holds within a group, or among namesakes, where
    /// another layer has collision of its own.
    std::vector<std::uint32_t> layer_ids;
    std::vector<std::string> layer_names;
    /// The cells to read, in each layer's own grid. Their shapes may reach outside it, as may the
    /// objects that touch it.
    std::optional<Rect> region;
    bool merge = true;  ///< Otherwise each whole cell is a rectangle of its own.
    /// Whether to keep one shape of the tile in that cell, or an object that starts there.
    std::function<bool(const MapObject& shape, Point cell)> filter;
    /// Claims cells of the lowest layer before its tiles do. It is asked about all the cells
    /// within that layer's bounds and the region or, with neither, the box around its chunks.
    /// A `CollisionTracker` skips the gaps in that box.
    CellSource cells;

    /// Classes that are solid only from above, wherever they come from.
    std::vector<std::string> one_way_classes{std::string(one_way_property)};
    /// Classes to rename: with {"ice", "ground"} no seam is left between the two.
    std::map<std::string, std::string> aliases;
    /// The corners of outlines and chains are rounded to this grid, from 1 to 2000. No edge is
    /// shorter than one step.
    std::int32_t steps_per_pixel = 2000;
    /// Closes the cracks of under a pixel that shapes drawn freehand leave at the edge of their
    /// cell and between each other. Those that are returned one by one stay as they were drawn.
    bool weld = true;
    /// In a chosen layer, a tile with no shapes fills its cell if one of these properties is true.
    std::vector<std::string> solid_properties{"collides", "collidable", "collision", "solid"};
};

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

struct CollisionLayerSettings {
    std::string name = "collision";
    std::optional<std::string> from;  ///< The one layer to read, if not all.
    /// Polygons from `trace_outlines`, instead of the shapes of `extract_collision`.
    bool outlines = false;
};

/// Adds the map's collision as a hidden layer of objects, which editors and engines can read. One
/// that stops only what comes from above has the property `one_way_property`.
///
/// Without `from`, a map with no collision gets no layer.
Status add_collision_layer(Map& map, const CollisionLayerSettings& settings = {},
                           const Job& job = {});

}  // namespace tileloom
