#include "window/heading.hpp"

#include <algorithm>

#include <tileloom/rules/board.hpp>

namespace tileloom::rules::windows {
namespace {

/// An area is lengthened to this many cells in the direction of travel.
constexpr std::int32_t stride = 128;

/// The strip of `length` cells that lies outside one side of `area`.
Rect beyond(Rect area, Side side, std::int32_t length) {
    switch (side) {
        case Side::up: return {area.x, area.y - length, area.width, length};
        case Side::right: return {area.x + area.width, area.y, length, area.height};
        case Side::down: return {area.x, area.y + area.height, area.width, length};
        default: return {area.x - length, area.y, length, area.height};
    }
}

}  // namespace

std::optional<Side> WindowHistory::heading_at(Rect window) {
    // Near the world's limit, working ahead could cross the limit and fail a valid window.
    constexpr std::int32_t safe = Board::max_coordinate - 64 * stride - max_reach;
    if (window.x < -safe || window.y < -safe || window.right() > safe || window.bottom() > safe)
        return {};
    std::array<std::ptrdiff_t, 4> behind{};
    const std::scoped_lock guard(lock_);
    for (const Side side : all_sides) {
        const Rect trail = beyond(window, opposite(side), 4 * stride);
        behind[side] = std::ranges::count_if(
            recent_, [&](Rect earlier) { return !intersection(earlier, trail).empty(); });
    }
    recent_[added_++ % recent_.size()] = window;
    const auto most = std::ranges::max_element(behind);
    if (*most < 3) return {};
    return all_sides[most - behind.begin()];
}

Rect with_work_ahead(Rect area, Side heading) {
    const std::int32_t length = step(heading).x != 0 ? area.width : area.height;
    return enclosing(area, beyond(area, heading, std::max(stride - length, 0)));
}

}  // namespace tileloom::rules::windows
