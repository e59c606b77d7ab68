#include "worlds/footprints.hpp"

#include <algorithm>

namespace tileloom::formats::worlds {
namespace {

/// For rectangles that touch or overlap.
LevelSide side_of(Rect other, Rect level) {
    const bool is_west = other.right() == level.x;
    const bool is_east = other.x == level.right();
    const auto of_row = [&](LevelSide left, LevelSide middle, LevelSide right) {
        if (is_west) return left;
        return is_east ? right : middle;
    };
    using enum LevelSide;
    if (other.bottom() == level.y) return of_row(north_west, north, north_east);
    if (other.y == level.bottom()) return of_row(south_west, south, south_east);
    return of_row(west, overlap, east);
}

}  // namespace

FootprintIndex::FootprintIndex(std::vector<Footprint> footprints)
    : footprints_(std::move(footprints)), outlines_(footprints_.size()) {
    std::map<std::int64_t, std::vector<const MapObject*>> by_depth;
    for (std::size_t i = 0; i < footprints_.size(); ++i) {
        const Box box = to_box(footprints_[i].bounds);
        outlines_[i].shape = {.position = box.origin(), .size = box.size()};
        if (!footprints_[i].bounds.empty()) by_depth[footprints_[i].depth].push_back(&outlines_[i]);
    }
    for (auto& [depth, outlines] : by_depth) by_depth_.try_emplace(depth, std::move(outlines));
}

std::vector<std::pair<std::size_t, LevelSide>> FootprintIndex::neighbours_of(
    std::size_t index) const {
    const auto [bounds, depth] = footprints_[index];
    if (bounds.empty()) return {};
    const Shape& own = outlines_[index].shape;
    const Box reach = Box::at(own.position - Vec2{0.5, 0.5}, own.size + Vec2{1, 1});
    std::vector<std::pair<std::size_t, LevelSide>> neighbours;
    for (auto floor = by_depth_.lower_bound(depth - 1); floor != by_depth_.upper_bound(depth + 1);
         ++floor) {
        for (const MapObject* outline : floor->second.find({.area = reach})) {
            const std::size_t other = outline - outlines_.data();
            const LevelSide side = side_of(footprints_[other].bounds, bounds);
            if (floor->first == depth) {
                if (other != index) neighbours.emplace_back(other, side);
            } else if (side == LevelSide::overlap) {
                neighbours.emplace_back(other,
                                        floor->first > depth ? LevelSide::above : LevelSide::below);
            }
        }
    }
    std::ranges::sort(neighbours);
    return neighbours;
}

}  // namespace tileloom::formats::worlds
