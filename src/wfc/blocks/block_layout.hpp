#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <tileloom/core/geometry.hpp>

namespace tileloom::wfc {

/// A block's extent along one axis. On a map that wraps, the span may pass either end.
struct BlockSpan {
    std::int32_t begin = 0;
    std::int32_t end = 0;
    /// The core, whose limits this block must meet. The rest is margin, shared with neighbours.
    std::int32_t core_begin = 0;
    std::int32_t core_end = 0;
    bool loops = false;  ///< The span goes right round the map, so its ends meet.

    std::int32_t length() const { return end - begin; }
    bool owns(std::int32_t position) const { return position >= core_begin && position < core_end; }
};

struct Block {
    BlockSpan x;
    BlockSpan y;

    Size size() const { return {x.length(), y.length()}; }
    Rect core() const {
        return {x.core_begin, y.core_begin, x.core_end - x.core_begin, y.core_end - y.core_begin};
    }
};

using Phases = std::array<std::vector<Block>, 4>;

Block whole_map_block(Size size, bool wrap);

/// Cuts a block into parts of at most `length` cells a side, each widened by `margin`.
///
/// The parts come in four phases. Parts of one phase never touch each other's cells, so they may be
/// solved in any order. `length` must be at least 4 * margin + 2.
Phases cut_into_phases(const Block& block, std::int32_t length, std::int32_t margin);

}  // namespace tileloom::wfc
