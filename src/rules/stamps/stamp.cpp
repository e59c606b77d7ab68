#include <cmath>
#include <set>

#include <tileloom/core/random.hpp>
#include <tileloom/rules/stamps.hpp>

#include "actions/common.hpp"

namespace tileloom::rules {
namespace {

/// `move` takes positions, so a cell goes where its centre does.
template <typename Move, typename Turn>
Stamp rearranged(Stamp stamp, Move move, Turn turn) {
    for (Stamp::TagCell& entry : stamp.tags)
        entry.cell = floor_to_point(move(center_of(entry.cell)));
    for (Stamp::LabelCell& entry : stamp.labels)
        entry.cell = floor_to_point(move(center_of(entry.cell)));
    for (Marker& marker : stamp.markers) {
        marker.transform.position = move(marker.transform.position);
        const double heading = turn(marker.transform.heading);
        marker.transform.heading = heading - 360 * std::floor(heading / 360);
    }
    return stamp;
}

std::uint16_t draw_label(const Stamp::LabelCell& entry, Point cell, std::uint64_t seed) {
    if (entry.choices.size() > 1) {
        double share = Random(derive_seed(seed, cell)).share();
        for (const auto& [label, chance] : entry.choices) {
            share -= chance;
            if (share < 0) return label;
        }
    }
    return entry.choices.empty() ? 0 : entry.choices.back().first;
}

}  // namespace

Access Stamp::access() const {
    std::set<Part> parts;
    for (const TagCell& entry : tags) parts.insert(entry.tag);
    for (const LabelCell& entry : labels) parts.insert(entry.layer);
    if (!markers.empty()) parts.insert(the_markers);
    return {.writes = {parts.begin(), parts.end()},
            .marker_radius = acting::largest_radius(markers)};
}

Stamp Stamp::turned() const {
    Stamp stamp = rearranged(
        *this, [&](Vec2 at) { return Vec2{size.height - at.y, at.x}; },
        [](double heading) { return heading + 90; });
    stamp.size = {size.height, size.width};
    return stamp;
}

Stamp Stamp::mirrored() const {
    return rearranged(
        *this, [&](Vec2 at) { return Vec2{size.width - at.x, at.y}; },
        [](double heading) { return 180 - heading; });
}

void Stamp::print_cells(Board& board, Point corner, std::uint64_t seed) const {
    for (const TagCell& entry : tags) board[entry.tag][corner + entry.cell] = entry.value ? 1 : 0;
    for (const LabelCell& entry : labels) {
        const Point cell = corner + entry.cell;
        board[entry.layer][cell] = draw_label(entry, cell, seed);
    }
}

void Stamp::print_markers(Board& board, Point corner, std::uint64_t seed) const {
    // The stage is about to be refused, and more markers would only fill memory.
    if (markers.empty() || board.markers.all().size() > board.max_markers()) return;
    for (Marker marker : markers) {
        marker.transform.position = marker.transform.position + to_vec2(corner);
        marker.group = derive_seed(seed, corner) | 1;
        board.markers.add(std::move(marker));
    }
}

}  // namespace tileloom::rules
