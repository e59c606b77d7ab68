#pragma once

#include <cstdint>
#include <vector>

#include <tileloom/rules/stage.hpp>

namespace tileloom::rules::support {

/// In reading order.
inline std::vector<Point> cells_of(Rect area) {
    std::vector<Point> cells;
    for (std::int32_t y = area.y; y < area.bottom(); ++y) {
        for (std::int32_t x = area.x; x < area.right(); ++x) cells.push_back({x, y});
    }
    return cells;
}

inline std::vector<Point> cells_of(const Mask& mask) {
    std::vector<Point> cells = cells_of(mask.area());
    std::erase_if(cells, [&](Point cell) { return mask[cell] == 0; });
    return cells;
}

inline Result<std::uint64_t> run(Board& board, const Stage& stage, const Job& job = {}) {
    const auto counts = run_stages(board, {&stage, 1}, job);
    if (!counts) return counts.error();
    return counts->front();
}

}  // namespace tileloom::rules::support
