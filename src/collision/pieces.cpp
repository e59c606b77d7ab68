#include "contour.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tileloom::collision {
namespace {

constexpr double most_cells_of_piece = 32;
constexpr std::size_t most_points_of_piece = 256;

/// What lies of a ring on one side of a line, after Sutherland and Hodgman. The two halves cross
/// the line at the very same points.
std::vector<Vec2> half_of(const std::vector<Vec2>& ring, double Vec2::* axis, double line,
                          double side) {
    std::vector<Vec2> half;
    Vec2 last = ring.back();
    for (const Vec2 point : ring) {
        const double before = (last.*axis - line) * side;
        const double now = (point.*axis - line) * side;
        if ((before < 0 && now > 0) || (before > 0 && now < 0))
            half.emplace_back(last + (point - last) * (before / (before - now))).*axis = line;
        if (now >= 0) half.push_back(point);
        last = point;
    }
    return half;
}

void add_solid_pieces(Contour whole, Vec2 cell, std::vector<Contour>& pieces) {
    std::vector<std::vector<Vec2>> pending{std::exchange(whole.points, {})};
    while (!pending.empty()) {
        std::vector<Vec2> ring = std::move(pending.back());
        pending.pop_back();
        if (ring.size() < 3) continue;
        const Box box = bounds_of(ring);
        const Vec2 cells = box.size() / cell;
        const auto axis = cells.x > cells.y ? &Vec2::x : &Vec2::y;
        // In more than two cells, the edge of a cell that is nearest the middle lies inside.
        if (cells.*axis <= (ring.size() > most_points_of_piece ? 2 : most_cells_of_piece)) {
            pieces.emplace_back(whole).points = std::move(ring);
            continue;
        }
        const double line =
            std::round(box.origin().*axis / cell.*axis + cells.*axis / 2) * cell.*axis;
        for (const double side : {-1.0, 1.0}) pending.push_back(half_of(ring, axis, line, side));
    }
}

/// Cutting a one-way polygon across would give it new tops, so only its own are taken.
void add_one_way_pieces(const Contour& whole, Vec2 cell, std::vector<Contour>& pieces) {
    const std::vector<Vec2>& points = whole.points;
    const double forward = winding_of(points);
    for (std::size_t side = 0; side + (whole.is_line ? 1 : 0) < points.size(); ++side) {
        const Vec2 from = points[side];
        const Vec2 to = points[(side + 1) % points.size()];
        if (!whole.is_line && (to.x - from.x) * forward <= 0) continue;
        const Vec2 cells = (to - from) / cell;
        const auto count = static_cast<std::int32_t>(
            std::ceil(std::max(std::abs(cells.x), std::abs(cells.y)) / most_cells_of_piece));
        const auto stop = [&](std::int32_t index) {
            return index == count ? to : from + (to - from) * (static_cast<double>(index) / count);
        };
        for (std::int32_t index = 0; index < count; ++index)
            pieces.push_back({{stop(index), stop(index + 1)}, whole.surface, true});
    }
}

}  // namespace

std::vector<Contour> cut_into_pieces(const Contour& whole, Vec2 cell) {
    const Vec2 cells = bounds_of(whole.points).size() / cell;
    if (std::max(cells.x, cells.y) <= most_cells_of_piece &&
        whole.points.size() <= most_points_of_piece)
        return {whole};
    std::vector<Contour> pieces;
    if (is_one_way(whole.surface)) {
        add_one_way_pieces(whole, cell, pieces);
    } else {
        add_solid_pieces(whole, cell, pieces);
    }
    return pieces;
}

}  // namespace tileloom::collision
