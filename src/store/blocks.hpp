#pragma once

#include <cstdint>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/result.hpp>

// Rows are filed under the block that their cell is in, whatever chunks the game streams.
namespace tileloom::store {

inline constexpr std::int32_t block_side = 32;

inline Point block_of(Point cell) {
    return {floor_div(cell.x, block_side), floor_div(cell.y, block_side)};
}

inline Rect cells_of(Point block) {
    return {block.x * block_side, block.y * block_side, block_side, block_side};
}

/// Calls `visit` with the blocks that `area` touches, in reading order, until one fails.
template <typename Visit>
Status for_each_block(Rect area, Visit visit) {
    if (area.empty()) return {};
    const Point first = block_of(area.origin());
    const Point last = block_of(area.origin() + Point{area.width - 1, area.height - 1});
    for (const Point block :
         CellsIn(Rect::at(first, {last.x - first.x + 1, last.y - first.y + 1}))) {
        if (Status visited = visit(block); !visited) return visited;
    }
    return {};
}

}  // namespace tileloom::store
