#pragma once

#include <array>

#include <tileloom/map/tile_layer.hpp>

namespace tileloom::render {

/// How far Tiled draws the tiles of a layer from their exact places.
///
/// Only isometric cells of an odd size are moved. Tiled steps from row to row by half a cell in
/// whole pixels, so its rounding depends on the cell at which it starts. That cell lies under the
/// top left corner of the layer's pictures, and so follows from the layer's blocks and tilesets.
class CellRounding {
public:
    /// No tile moves further than this along an axis, in pixels.
    static constexpr double most = 2;

    explicit CellRounding(const TileLayer& layer);

    Vec2 shift_of(Point cell) const { return shifts_[(cell.x ^ cell.y) & 1]; }

private:
    std::array<Vec2, 2> shifts_{};  ///< For the even rows of diamonds, and for the odd.
};

/// Tiled keeps cells in blocks of 16x16, and measures a layer by the blocks that it uses.
Box whole_blocks(Rect cells);

}  // namespace tileloom::render
