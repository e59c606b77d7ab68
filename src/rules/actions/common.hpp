#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>

#include <tileloom/core/portable_math.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/rules/actions.hpp>
#include <tileloom/rules/scheduling.hpp>
#include <tileloom/rules/stage.hpp>

#include "board/settings_check.hpp"

namespace tileloom::rules::acting {

/// Stands for any distance that is past the limit or not a number. Sums stop here too.
inline constexpr std::int32_t too_far = max_reach + 1;

inline std::int32_t cells_for(double distance) {
    return distance <= max_reach ? static_cast<std::int32_t>(std::ceil(std::max(distance, 0.0)))
                                 : too_far;
}

/// How far the offset reaches at any angle.
inline std::int32_t cells_for(Vec2 offset) {
    return cells_for(std::sqrt(dot(offset, offset)));
}

/// How far the offsets reach when turned by whole quarters.
inline std::int32_t cells_for(std::span<const Point> offsets) {
    double furthest = 0;
    for (const Point offset : offsets)
        furthest = std::max({furthest, std::fabs(offset.x), std::fabs(offset.y)});
    return cells_for(furthest);
}

inline std::int32_t added(std::int32_t a, std::int32_t b) {
    return cells_for(static_cast<double>(a) + b);
}

/// The access of work done `away` cells off. Work that reads nothing gains no reach by that.
inline Access from_afar(const Access& access, std::int32_t away) {
    const bool reads = !access.reads.empty() || has_hint(access, Hints::reads_anything);
    return access.further(reads ? away : 0);
}

/// Extends the access of `whole` to cover `part`, run up to `away` cells from the subject.
inline void include(Action& whole, const Action& part, std::int32_t away = 0) {
    whole.access |= from_afar(part.access, away);
    if (!part.access.writes.empty())
        whole.spread = std::max(whole.spread, added(away, part.spread));
    whole.drift = std::max(whole.drift, added(away, part.drift));
}

inline bool reads_any(const Access& access, std::span<const Part> parts) {
    return std::ranges::find_first_of(access.reads, parts) != access.reads.end();
}

/// A field or a kernel that is read off a cell's centre mixes in the next cell.
inline Access between_centres(const Access& access) {
    const auto mixes = [&](Part part) {
        return part.kind == Part::Kind::field || access.reach > 0;
    };
    return access.further(std::ranges::any_of(access.reads, mixes) ? 1 : 0);
}

inline double finite_at(const Filter& filter, const Board& board, Place place) {
    const float value = filter.at(board, place);
    return std::isfinite(value) ? value : 0;
}

/// Sets each of `cells` that is set in `more`. A plain loop, since a ranges::transform over two
/// ranges does not become vector code.
inline void unite_cells(std::span<std::uint8_t> cells, std::span<const std::uint8_t> more) {
    for (std::size_t at = 0; at < cells.size(); ++at) cells[at] |= more[at];
}

inline Vec2 position_ahead(const Transform& frame, Vec2 offset) {
    if (offset == Vec2{}) return frame.position;
    return Transform{frame.position, frame.heading}.apply({offset}).position;
}

/// Places `child` in the parent's frame. The offset is not scaled, or no reach could be stated.
inline Marker child_of(const Marker& parent, Marker child) {
    const Transform& frame = parent.transform;
    const Transform& local = child.transform;
    child.transform = {position_ahead(frame, local.position), frame.heading + local.heading,
                       frame.scale * local.scale, frame.elevation + local.elevation};
    if (child.group == 0) child.group = parent.group;
    return child;
}

inline std::int32_t cells_for(std::span<const Marker> children) {
    std::int32_t furthest = 0;
    for (const Marker& child : children)
        furthest = std::max(furthest, cells_for(child.transform.position));
    return furthest;
}

inline std::int32_t largest_radius(std::span<const Marker> markers) {
    std::int32_t largest = 0;
    for (const Marker& marker : markers) largest = std::max(largest, cells_for(marker.radius));
    return largest;
}

inline bool goes_too_far(const Action& action) {
    return std::max(action.spread, action.drift) >= too_far;
}

inline Stage too_far_stage(const std::string& name) {
    return refusing_stage(name, "acts further than " + std::to_string(max_reach) + " cells away");
}

}  // namespace tileloom::rules::acting
