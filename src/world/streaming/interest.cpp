#include "interest.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include <tileloom/core/reading_order.hpp>

namespace tileloom::streaming {
namespace {

using CellLimits = std::numeric_limits<std::int32_t>;

/// How far a picture can reach out of its cell, in pixels, however it is turned.
double overhang_of(const TileLayer& layer) {
    const Projection& grid = layer.projection();
    const Vec2 cell = to_vec2(grid.cell_size);
    double reach = 0;
    for (const auto& tileset : layer.tilesets()) {
        const TilesetSettings& settings = tileset->settings();
        const Vec2 tile = settings.fit_to_cell ? cell : to_vec2(tileset->largest_tile());
        const Vec2 offset = to_vec2(settings.draw_offset);
        reach = std::max(reach, std::max(tile.x, tile.y) - std::min(cell.x, cell.y) +
                                    std::max(std::fabs(offset.x), std::fabs(offset.y)));
    }
    // Shifted rows zigzag, so the view's corners do not find the outermost cells.
    return grid.is_staggered() ? reach + std::max(cell.x, cell.y) : reach;
}

}  // namespace

std::optional<std::pair<Point, Point>> corner_cells(const Map& map, const Layer& layer, Box view) {
    const LayerStyle style = layer.effective_style();
    const Vec2 camera = view.origin() + view.size() * 0.5;
    const Vec2 drawn_at =
        style.offset + (camera - map.parallax_origin) * (Vec2{1, 1} - style.parallax);
    const double zoom = style.parallax_scale > 0 ? style.parallax_scale : 1;
    const double overhang = overhang_of(*layer.tiles());
    const Vec2 low = (view.origin() - drawn_at) / Vec2{zoom, zoom} - Vec2{overhang, overhang};
    const Vec2 size = view.size() / Vec2{zoom, zoom} + Vec2{overhang, overhang} * 2;
    if (!std::isfinite(low.x + size.x) || !std::isfinite(low.y + size.y)) return {};

    // The far sides lie just outside the view.
    constexpr double sliver = 1.0 / 1024;
    const Vec2 high = low + Vec2{std::max(size.x - sliver, 0.0), std::max(size.y - sliver, 0.0)};
    Point first{CellLimits::max(), CellLimits::max()};
    Point last{CellLimits::min(), CellLimits::min()};
    for (const Vec2 corner : {low, Vec2{high.x, low.y}, Vec2{low.x, high.y}, high}) {
        const Point cell = layer.tiles()->projection().pixel_to_cell(corner);
        first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
        last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
    }
    return std::pair(first, last);
}

std::pair<Point, Point> corner_cells(Rect cells) {
    const auto last = [](std::int64_t end) {
        return static_cast<std::int32_t>(std::min<std::int64_t>(end - 1, CellLimits::max()));
    };
    return {cells.origin(), {last(cells.right()), last(cells.bottom())}};
}

Interest::Interest(const TileLayer& grid) : chunk_size_(grid.chunk_size()) {
    const std::pair<Point, Point> everywhere{{CellLimits::min(), CellLimits::min()},
                                             {CellLimits::max(), CellLimits::max()}};
    limits_ = range_of(grid.bounds() ? corner_cells(*grid.bounds()) : everywhere);
}

Interest::Range Interest::range_of(std::pair<Point, Point> corners) const {
    const auto [first, last] = corners;
    return {floor_div(first.x, chunk_size_.width), floor_div(first.y, chunk_size_.height),
            floor_div(last.x, chunk_size_.width), floor_div(last.y, chunk_size_.height)};
}

std::int64_t Interest::Range::distance_to(Point position) const {
    return std::max({left - position.x, position.x - right, top - position.y, position.y - bottom,
                     std::int64_t{0}});
}

void Interest::add(std::pair<Point, Point> corners, std::int32_t load_radius,
                   std::int32_t unload_radius) {
    const Focus focus{range_of(corners), load_radius, unload_radius};
    if (std::ranges::find(foci_, focus) == foci_.end()) foci_.push_back(focus);
}

bool Interest::keeps(Point position) const {
    return std::ranges::any_of(foci_, [&](const Focus& focus) {
        return focus.seen.distance_to(position) <= focus.unload_radius;
    });
}

void Interest::sort_nearest_first(std::vector<Point>& positions) const {
    std::ranges::sort(positions, {}, [&](Point position) {
        std::int64_t nearest = std::numeric_limits<std::int64_t>::max();
        for (const Focus& focus : foci_)
            nearest = std::min(nearest, focus.seen.distance_to(position));
        return std::tuple(nearest, position.y, position.x);
    });
}

std::optional<std::vector<Point>> Interest::wanted(std::int64_t most) const {
    std::vector<Point> positions;
    for (const auto& [seen, radius, unload_radius] : foci_) {
        const Range range{std::max(seen.left - radius, limits_.left),
                          std::max(seen.top - radius, limits_.top),
                          std::min(seen.right + radius, limits_.right),
                          std::min(seen.bottom + radius, limits_.bottom)};
        if (range.left > range.right || range.top > range.bottom) continue;
        if (range.bottom - range.top + 1 > most / (range.right - range.left + 1)) return {};
        for (std::int64_t y = range.top; y <= range.bottom; ++y) {
            for (std::int64_t x = range.left; x <= range.right; ++x)
                positions.push_back({static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)});
        }
        if (!std::ranges::is_sorted(positions, ReadingOrder()))
            std::ranges::sort(positions, ReadingOrder());
        positions.erase(std::ranges::unique(positions).begin(), positions.end());
        if (std::ssize(positions) > most) return {};
    }
    return positions;
}

}  // namespace tileloom::streaming
