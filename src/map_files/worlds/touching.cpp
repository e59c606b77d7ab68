#include <tileloom/map/object_query.hpp>

#include "worlds/listing.hpp"

namespace tileloom::formats::worlds {
namespace {

/// Levels in one heap are all neighbours, so a small file could ask for endless memory.
constexpr std::size_t most_neighbour_bytes = std::size_t{64} << 20;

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

Status link_touching(std::span<LevelInfo> levels) {
    std::vector<MapObject> footprints(levels.size());
    std::vector<const MapObject*> measured;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const Box box = to_box(levels[i].bounds);
        footprints[i].shape = {.position = box.origin(), .size = box.size()};
        if (!levels[i].bounds.empty()) measured.push_back(&footprints[i]);
    }
    const ObjectIndex index(measured);

    std::size_t bytes = 0;
    for (const MapObject* own : measured) {
        LevelInfo& level = levels[own - footprints.data()];
        const Box reach =
            Box::at(own->shape.position - Vec2{0.5, 0.5}, own->shape.size + Vec2{1, 1});
        for (const MapObject* found : index.find({.area = reach})) {
            if (found == own) continue;
            const LevelInfo& other = levels[found - footprints.data()];
            bytes += sizeof(LevelInfo::Neighbour) + other.id.size();
            if (bytes > most_neighbour_bytes) {
                return Error(ErrorCode::invalid_input, "too many of the maps overlap each other",
                             "give each map its own x and y");
            }
            level.neighbours.push_back({other.id, side_of(other.bounds, level.bounds)});
        }
    }
    return {};
}

}  // namespace tileloom::formats::worlds
