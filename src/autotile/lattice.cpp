#include "lattice.hpp"

#include <algorithm>
#include <utility>

namespace tileloom::detail {

Status check_four_sided(const Projection& grid) {
    if (grid.kind != GridKind::hexagonal) return {};
    return Error(ErrorCode::invalid_input, "a hexagonal map cannot be autotiled",
                 "Wang sets describe tiles with four sides");
}

Point lattice_offset(const Projection& grid, Point cell, Point steps) {
    if (!grid.is_staggered()) return steps;
    const Point halves{steps.x - steps.y, steps.x + steps.y};  // Of a cell, on the screen.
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

}  // namespace tileloom::detail
