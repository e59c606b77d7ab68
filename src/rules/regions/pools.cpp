#include <tileloom/rules/pools.hpp>

#include <algorithm>

#include "board/settings_check.hpp"

namespace tileloom::rules {
namespace {

constexpr std::int32_t leaking = INT32_MAX;

/// Fills one row. `levels` describes the row below: 0 for a solid cell, a pool's depth there, or
/// `leaking`. On return it describes this row.
std::uint64_t fill_pool_row(const Pools& pools, std::span<const std::uint8_t> open,
                            std::span<const std::uint8_t> allowed, std::span<std::int32_t> levels,
                            std::span<std::uint8_t> liquid) {
    std::uint64_t filled = 0;
    for (std::size_t first = 0; first < open.size();) {
        if (open[first] == 0) {
            levels[first++] = 0;
            continue;
        }
        const auto width = static_cast<std::size_t>(std::ranges::find(open.subspan(first), 0) -
                                                    open.subspan(first).begin());
        const std::int32_t below = std::ranges::max(levels.subspan(first, width));
        const bool holds = first > 0 && first + width < open.size() && below < pools.depth &&
                           width <= static_cast<std::size_t>(pools.width) &&
                           std::ranges::count(allowed.subspan(first, width), 0) == 0;
        std::ranges::fill(levels.subspan(first, width), holds ? below + 1 : leaking);
        if (holds) std::ranges::fill(liquid.subspan(first, width), 1);
        filled += holds ? width : 0;
        first += width;
    }
    return filled;
}

std::uint64_t fill_board_pools(const Pools& pools, Board& board, std::uint64_t /*seed*/,
                               const Job& job) {
    const Mask open = pools.open.evaluate(board, job);
    const Mask allowed = pools.where.evaluate(board, job);
    const Rect area = board.area();
    std::vector<std::int32_t> levels(area.width, leaking);
    std::uint64_t filled = 0;
    for (std::int32_t y = area.y + area.height - 1; y >= area.y && !job.stop.stop_requested(); --y)
        filled +=
            fill_pool_row(pools, open.row(y), allowed.row(y), levels, board[pools.liquid].row(y));
    return filled;
}

}  // namespace

Stage fill_pools(std::string name, Pools settings) {
    SettingsCheck check;
    check.range("a depth", settings.depth, 1, INT32_MAX);
    check.range("a width", settings.width, 1, INT32_MAX);

    // Each row of a pool may rest on one that lies a whole width to the side.
    const std::int64_t reach = std::int64_t{settings.depth} * settings.width;
    Access access =
        (settings.open.access() | settings.where.access())
            .further(static_cast<std::int32_t>(std::clamp<std::int64_t>(reach, 0, INT32_MAX)));
    access |= {.writes = {settings.liquid}, .whole_board = access.reach > max_reach};

    return check.applied_to({std::move(name), std::move(access),
                             std::bind_front(fill_board_pools, std::move(settings))});
}

}  // namespace tileloom::rules
