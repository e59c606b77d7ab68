#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/map/layer.hpp>

namespace tileloom {

/// The bool property that makes a collision shape, or all those of a tile, solid only from above.
inline constexpr std::string_view one_way_property = "one_way";

/// The class of a cell that is solid all over, or nothing.
using CellSource = std::function<std::optional<std::string>(Point cell)>;

/// A value's class is its name in the legend, or else its number. It refers to `layer`.
CellSource cell_source(const ValueLayer& layer);
CellSource cell_source(const ValueLayer&&) = delete;

/// A callback may be asked about a cell several times, and must give the same answer.
struct CollisionOptions {
    /// The ids of tile layers, value layers and groups, hidden or not, and the names of others,
    /// which a map need not have. With neither, all of them.
    std::vector<std::uint32_t> layer_ids;
    std::vector<std::string> layer_names;
    /// The cells to read, in each layer's own grid. Their shapes may reach outside it.
    std::optional<Rect> region;
    bool merge = true;  ///< Otherwise each whole cell is a rectangle of its own.
    /// Whether to keep one shape of the tile in that cell.
    std::function<bool(const MapObject& shape, Point cell)> filter;
    /// Claims cells of the lowest layer before its tiles do. It is asked about all the cells
    /// within that layer's bounds and the region or, with neither, the box around its chunks.
    /// A `CollisionTracker` skips the gaps in that box.
    CellSource cells;

    /// Classes that are solid only from above, wherever they come from.
    std::vector<std::string> one_way_classes{std::string(one_way_property)};
    /// Classes to rename: with {"ice", "ground"} no seam is left between the two.
    std::map<std::string, std::string> aliases;
    /// The corners of outlines and chains are rounded to this grid, from 1 to 2000. A coarse one
    /// closes the cracks between shapes drawn freehand, and no edge is shorter than one step.
    std::int32_t steps_per_pixel = 2000;
};

}  // namespace tileloom
