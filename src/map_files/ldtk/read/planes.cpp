#include "ldtk/read/planes.hpp"

#include <algorithm>
#include <cstdlib>

namespace tileloom::formats::ldtk {
namespace {

/// A fuller bucket counts as wholly covered, which costs planes but bounds the work.
constexpr std::size_t most_marks = 512;

}  // namespace

std::size_t Coverage::lowest_plane_for(const Stamp& stamp) const {
    std::size_t lowest = 0;
    for (const std::int32_t dy : {-1, 0, 1}) {
        for (const std::int32_t dx : {-1, 0, 1}) {
            const Slot slot = slot_of(stamp.corner, {dx, dy});
            const auto block = blocks_.find(slot.block);
            if (block != blocks_.end())
                lowest = std::max(lowest, lowest_over(block->second[slot.index], stamp));
        }
    }
    return lowest;
}

void Coverage::add(const Stamp& stamp, std::size_t plane) {
    const Slot slot = slot_of(stamp.corner, {});
    std::uint32_t& first = blocks_[slot.block][slot.index];
    Mark added{stamp.corner, stamp.cell, first, static_cast<std::uint16_t>(plane)};
    std::size_t count = 1;
    std::uint16_t highest = added.plane;
    for (std::uint32_t at = first; at != 0; at = marks_[at].next, ++count) {
        Mark& mark = marks_[at];
        if (mark.corner == stamp.corner && !mark.fills_bucket) {
            added.next = mark.next;
            mark = added;
            return;
        }
        highest = std::max(highest, mark.plane);
    }
    first = static_cast<std::uint32_t>(marks_.size());
    marks_.push_back(count < most_marks ? added : Mark{.plane = highest, .fills_bucket = true});
}

Coverage::Slot Coverage::slot_of(Point pixel, Point step) const {
    const auto x = static_cast<std::uint32_t>(floor_div(pixel.x, side_) + step.x);
    const auto y = static_cast<std::uint32_t>(floor_div(pixel.y, side_) + step.y);
    return {std::uint64_t{y / block_side} << 32 | x / block_side,
            y % block_side * block_side + x % block_side};
}

std::size_t Coverage::lowest_over(std::uint32_t first_mark, const Stamp& stamp) const {
    std::size_t lowest = 0;
    for (std::uint32_t at = first_mark; at != 0;) {
        const Mark& mark = marks_[at];
        at = mark.next;
        if (mark.fills_bucket) return std::max(lowest, mark.plane + std::size_t{1});
        const Point apart = mark.corner - stamp.corner;
        if (std::abs(apart.x) >= side_ || std::abs(apart.y) >= side_) continue;
        const bool drawn_first =
            std::tie(mark.cell.y, mark.cell.x) < std::tie(stamp.cell.y, stamp.cell.x);
        lowest = std::max(lowest, mark.plane + std::size_t{drawn_first ? 0U : 1U});
    }
    return lowest;
}

bool PlaneSplitter::add(const Stamp& stamp) {
    const bool outside = !level_.contains(stamp.cell);
    auto& fitting = alike_[{stamp.offset.x, stamp.offset.y, stamp.opacity, outside}];
    auto plane = std::ranges::lower_bound(fitting, coverage_.lowest_plane_for(stamp));
    if (plane == fitting.end()) {
        if (planes_.size() == max_planes) return false;
        plane = fitting.insert(plane, planes_.size());
        planes_.push_back({stamp.offset, stamp.opacity, outside});
    }
    planes_[*plane].tiles.emplace_back(stamp.cell, stamp.tile);
    coverage_.add(stamp, *plane);
    return true;
}

}  // namespace tileloom::formats::ldtk
