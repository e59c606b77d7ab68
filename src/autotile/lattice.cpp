#include "lattice.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <tileloom/core/lists.hpp>
#include <tileloom/map/layer_watcher.hpp>

namespace tileloom::detail {

Status check_four_sided(const Projection& grid) {
    if (grid.kind != GridKind::hexagonal) return {};
    return Error(ErrorCode::invalid_input, "a hexagonal map cannot be autotiled",
                 "Wang sets describe tiles with four sides");
}

Status check_has_dual(const Projection& grid) {
    if (!grid.is_staggered()) return {};
    return Error(ErrorCode::invalid_input,
                 "a " + std::string(name_of(grid.kind)) + " map cannot have a dual grid");
}

Point lattice_offset(const Projection& grid, Point cell, Point steps) {
    if (!grid.is_staggered()) return steps;
    const Point halves{steps.x - steps.y, steps.x + steps.y};  // In half cells on screen.
    const std::int32_t rounding = grid.is_shifted(cell) ? 1 : 0;
    if (grid.stagger_columns) return {halves.x, floor_div(halves.y + rounding, 2)};
    return {floor_div(halves.x + rounding, 2), halves.y};
}

std::optional<Point> offset_within(const TileLayer& layer, Point cell, Point offset) {
    if (!std::in_range<std::int32_t>(std::int64_t{cell.x} + offset.x) ||
        !std::in_range<std::int32_t>(std::int64_t{cell.y} + offset.y)) {
        return {};
    }
    if (layer.bounds() && !layer.bounds()->contains(cell + offset)) return {};
    return cell + offset;
}

Rect grown_within(const TileLayer& layer, Rect area, std::int32_t before, std::int32_t after) {
    const auto grow = [&](std::int64_t start, std::int64_t end) {
        start = std::max<std::int64_t>(start - before, INT32_MIN);
        end = std::min(end + after, std::int64_t{INT32_MAX} + 1);
        return std::pair(static_cast<std::int32_t>(start),
                         static_cast<std::int32_t>(std::min<std::int64_t>(end - start, INT32_MAX)));
    };
    if (area.empty()) return {};
    const auto [x, width] = grow(area.x, area.right());
    const auto [y, height] = grow(area.y, area.bottom());
    const Rect grown{x, y, width, height};
    return intersection(grown, layer.bounds().value_or(grown));
}

std::vector<Rect> chunks_near(const TileLayer& layer, const TileLayer& other, std::int32_t before,
                              std::int32_t after) {
    std::set<std::pair<std::int32_t, std::int32_t>> found;
    for (const Chunk* chunk : layer.chunks()) found.emplace(chunk->position.y, chunk->position.x);
    for (const Chunk* chunk : other.chunks()) {
        const Rect over = grown_within(layer, chunk->area, before, after);
        if (over.empty()) continue;
        const Point first = layer.chunk_of(over.origin());
        const Point last = layer.chunk_of(over.origin() + Point{over.width - 1, over.height - 1});
        for (Point offset; offset.y <= last.y - first.y; ++offset.y) {
            for (offset.x = 0; offset.x <= last.x - first.x; ++offset.x)
                found.emplace(first.y + offset.y, first.x + offset.x);
        }
    }
    return mapped(found, [&](auto place) { return layer.chunk_area({place.second, place.first}); });
}

std::optional<Point> under_dual(const TileLayer& data, Point cell, Point offset, bool carries_on) {
    if (const auto& bounds = data.bounds(); bounds && carries_on) {
        if (cell.x == bounds->x) offset.x = 0;
        if (cell.y == bounds->y) offset.y = 0;
        if (cell.x == bounds->right()) offset.x = -1;
        if (cell.y == bounds->bottom()) offset.y = -1;
    }
    return offset_within(data, cell, offset);
}

std::vector<Rect> chunk_areas(const TileLayer& layer) {
    return mapped(layer.chunks(), &Chunk::area);
}

Status fetch_around(const TileLayer& layer, std::span<const Rect> areas, std::int32_t steps) {
    if (LayerWatcher::of(layer) == nullptr) return {};
    // A diagonal step on a staggered grid crosses two rows or columns.
    const std::int32_t margin = layer.projection().is_staggered() ? 2 * steps : steps;
    for (const Rect area : areas) {
        const Rect around = grown_within(layer, area, margin, margin);
        if (around.empty()) continue;
        if (Status fetched = LayerWatcher::of(layer)->fetch(layer, around); !fetched)
            return fetched;
    }
    return {};
}

}  // namespace tileloom::detail
