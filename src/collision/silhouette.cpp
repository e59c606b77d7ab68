#include "edge_field.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "edge.hpp"

namespace tileloom::collision {
namespace {

/// Calls `visit` with each stretch of `runs` that has no run of its surface in `covers`.
template <typename Visit>
void for_each_exposed(std::span<const Run> runs, std::span<const Run> covers, Visit visit) {
    auto first = covers.begin();
    for (Run run : runs) {
        while (first != covers.end() && first->right <= run.left) ++first;
        for (auto cover = first; cover != covers.end() && cover->left < run.right; ++cover) {
            if (cover->surface != run.surface || is_one_way(run.surface)) continue;
            if (run.left < cover->left) visit(Run{run.y, run.left, cover->left, run.surface});
            run.left = cover->right;
        }
        if (run.left < run.right) visit(run);
    }
}

/// Takes the runs of row `y` off the front.
std::span<const Run> take_row(std::span<const Run>& runs, std::int64_t y) {
    const auto end = std::ranges::find_if(runs, [&](const Run& run) { return run.y != y; });
    const std::span<const Run> row(runs.begin(), end);
    runs = runs.subspan(row.size());
    return row;
}

Edges open_line(const std::vector<Point>& points, Surface surface) {
    Edges edges;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const auto [left, right] =
            std::minmax(points[i - 1], points[i], [](Point a, Point b) { return a.x < b.x; });
        edges.push_back({left, right, surface});
    }
    return edges;
}

/// Clockwise, even if the polygon runs the other way or crosses itself.
Edges closed_ring(const std::vector<Point>& points, Surface surface) {
    Edges edges;
    edges.reserve(points.size());
    for (std::size_t i = 0; i < points.size(); ++i)
        edges.push_back({points[i], points[(i + 1) % points.size()], Surface{0}});
    edges = unite(std::move(edges));
    for (Edge& edge : edges) edge.surface = surface;
    return edges;
}

}  // namespace

Edges silhouette_of(std::span<const Run> runs, const LayerGrid& layer, Point chunk,
                    const ChunkGrid& grid) {
    const Run first = runs.front();
    const Point base = grid.corner_in(chunk, layer, first.left, first.y);
    const Point cell = grid.corner_in(chunk, layer, first.left + 1, first.y + 1) - base;
    const auto at = [&](std::int64_t x, std::int64_t y) {
        return base + Point{static_cast<std::int32_t>((x - first.left) * cell.x),
                            static_cast<std::int32_t>((y - first.y) * cell.y)};
    };
    Edges edges;
    edges.reserve(runs.size() * 4);
    std::span<const Run> above;
    while (!runs.empty() || !above.empty()) {
        const std::int64_t y = above.empty() ? runs.front().y : above.front().y + 1;
        const std::span<const Run> row = take_row(runs, y);
        for_each_exposed(row, above, [&](const Run& top) {
            edges.push_back({at(top.left, y), at(top.right, y), top.surface});
        });
        for_each_exposed(above, row, [&](const Run& bottom) {
            if (is_one_way(bottom.surface)) return;
            edges.push_back({at(bottom.right, y), at(bottom.left, y), bottom.surface});
        });
        for (const Run& run : row) {
            if (is_one_way(run.surface)) continue;
            edges.push_back({at(run.left, y + 1), at(run.left, y), run.surface});
            edges.push_back({at(run.right, y), at(run.right, y + 1), run.surface});
        }
        above = row;
    }
    return edges;
}

Result<Edges> silhouette_of(const Part& part, const Layer& layer, const ChunkGrid& grid) {
    const Contour& contour = part.contour;
    if (contour.points.empty()) return Edges{};
    if ((part.is_piece ? contour.points : part.shape.points).size() > max_shape_points)
        return part_fault(layer, part, "has over " + std::to_string(max_shape_points) + " points");

    const Vec2 limit = to_vec2(grid.cell_size()) * ChunkGrid::max_cells;
    std::vector<Point> points;
    for (const Vec2 pixel : contour.points) {
        const Vec2 steps = pixel * grid.steps_per_pixel();
        const bool in_reach = std::abs(steps.x) <= limit.x && std::abs(steps.y) <= limit.y;
        if (!in_reach) {
            return part_fault(
                layer, part, "reaches over " + std::to_string(ChunkGrid::max_cells - 1) + " cells");
        }
        points.push_back({static_cast<std::int32_t>(nearest_step(steps.x)),
                          static_cast<std::int32_t>(nearest_step(steps.y))});
    }
    Edges edges =
        contour.is_line ? open_line(points, part.surface) : closed_ring(points, part.surface);
    if (contour.is_hole) {
        for (Edge& edge : edges) std::swap(edge.from, edge.to);
    }
    if (is_one_way(part.surface))
        std::erase_if(edges, [](const Edge& edge) { return edge.to.x <= edge.from.x; });
    return edges;
}

}  // namespace tileloom::collision
