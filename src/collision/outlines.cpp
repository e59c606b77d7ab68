#include <tileloom/collision/outlines.hpp>

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>

#include "context.hpp"
#include "paths.hpp"

namespace tileloom {
namespace collision {
namespace {

/// In pixels. A slope that is cut at a chunk's border bends by less, at the finest steps.
constexpr double rounding_bend = 0.001;

std::vector<Path> all_paths(EdgeField field, const Context& context) {
    std::vector<Path> paths;
    for (const Point chunk : field.read_all()) {
        if (context.is_stopped()) break;
        std::ranges::move(paths_in(field, chunk), std::back_inserter(paths));
    }
    return paths;
}

/// For each path, the one that its outline goes on in.
std::vector<std::size_t> link_paths(const std::vector<Path>& paths, const Context& context) {
    using Start = std::tuple<Spot, std::int64_t, Surface>;
    std::vector<std::pair<Start, std::size_t>> starts;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const Path& path = paths[i];
        if (path.closed) continue;
        starts.emplace_back(
            Start(path.corners.front().spot, row_first(path.departure), path.surface), i);
    }
    sort_until_stopped(starts, context);

    std::vector<std::size_t> next(paths.size(), no_link);
    for (const auto& [start, i] : starts) {
        if (context.is_stopped()) break;
        const Start end(paths[i].corners.back().spot, row_first(paths[i].onward), paths[i].surface);
        const auto found = std::ranges::lower_bound(starts, std::pair(end, std::size_t{0}));
        if (found != starts.end() && found->first == end) next[i] = found->second;
    }
    return next;
}

std::vector<Corner> corners_along(const std::vector<std::size_t>& walk,
                                  const std::vector<Path>& paths) {
    std::vector<Corner> corners{paths[walk.front()].corners.front()};
    for (const std::size_t i : walk)
        corners.insert(corners.end(), paths[i].corners.begin() + 1, paths[i].corners.end());
    return corners;
}

/// Visits the loops that a ring falls into when it is cut wherever it touches itself.
template <typename Visit>
void for_each_simple_loop(const std::vector<Corner>& ring, Visit visit) {
    std::vector<Corner> trail;
    std::map<Spot, std::size_t> places;  // In `trail`, of the corners that it can come back to.
    for (const Corner& corner : ring) {
        trail.push_back(corner);
        if (!corner.is_junction && corner.spot != ring.front().spot) continue;
        const std::size_t place = places.try_emplace(corner.spot, trail.size() - 1).first->second;
        if (place + 1 == trail.size()) continue;
        visit(std::span(trail).subspan(place));
        for (trail.pop_back(); trail.size() > place + 1; trail.pop_back()) {
            if (trail.back().is_junction) places.erase(trail.back().spot);
        }
    }
}

void sort_by_start(std::vector<Outline>& outlines, const Context& context) {
    // The first points are copied, so that a comparison seldom has to fetch an outline.
    struct Start {
        Vec2 point;
        Outline* outline = nullptr;
    };
    std::vector<Start> starts;
    starts.reserve(outlines.size());
    for (Outline& outline : outlines) starts.push_back({outline.points[0], &outline});
    sort_until_stopped(starts, context, [](const Start& a, const Start& b) {
        if (a.point != b.point)
            return std::tie(a.point.y, a.point.x) < std::tie(b.point.y, b.point.x);
        const auto rest = [](const Outline& outline) {
            return std::tie(outline.points[1].y, outline.points[1].x, outline.class_name);
        };
        return rest(*a.outline) < rest(*b.outline);
    });
    std::vector<Outline> sorted;
    sorted.reserve(outlines.size());
    for (const Start& start : starts) sorted.push_back(std::move(*start.outline));
    outlines = std::move(sorted);
}

CollisionOutlines join_paths(const std::vector<Path>& paths, const ChunkGrid& grid,
                             const Context& context) {
    const double slack = rounding_bend * grid.steps_per_pixel();
    const std::vector<std::size_t> next = link_paths(paths, context);
    if (context.is_stopped()) return {};
    CollisionOutlines outlines;
    for (const std::vector<std::size_t>& walk : walks_of(next)) {
        if (context.is_stopped()) return {};
        const Surface surface = paths[walk.front()].surface;
        const std::vector<Corner> corners = corners_along(walk, paths);
        if (is_one_way(surface)) {
            outlines.one_way_edges.push_back(
                {turning_points(corners, false, slack, grid), context.class_of(surface)});
            continue;
        }
        for_each_simple_loop(corners, [&](std::span<const Corner> loop) {
            Outline outline{turning_points(loop, true, slack, grid), context.class_of(surface)};
            if (outline.points.size() >= 3) outlines.loops.push_back(std::move(outline));
        });
    }
    sort_by_start(outlines.loops, context);
    sort_by_start(outlines.one_way_edges, context);
    return outlines;
}

/// With `are_placed`, each map lies at its `place`.
Result<CollisionOutlines> trace(std::span<const Map> maps, bool are_placed,
                                const CollisionOptions& options, const Job& job) {
    Context context(options, Product::outlines, job.stop);
    std::vector<LayerReader> readers;
    for (const Map& map : maps) {
        const Vec2 shift = are_placed ? to_vec2(map.place.position) : Vec2{};
        auto own = open_layers(map, context, Gaps::asked, shift);
        if (!own) return own.error();
        std::ranges::move(*own, std::back_inserter(readers));
    }
    const auto grid = ChunkGrid::create(readers, context.options().steps_per_pixel);
    if (!grid) return grid.error();
    const auto paths = all_paths({std::move(readers), *grid, context}, context);
    if (const Status shapes = context.take_status(); !shapes) return shapes.error();
    CollisionOutlines outlines = join_paths(paths, *grid, context);
    if (context.is_stopped()) return cancellation();
    return outlines;
}

}  // namespace
}  // namespace collision

Result<CollisionOutlines> trace_outlines(const Map& map, const CollisionOptions& options,
                                         const Job& job) {
    return collision::trace({&map, 1}, false, options, job);
}

Result<CollisionOutlines> trace_outlines(std::span<const Map> world,
                                         const CollisionOptions& options, const Job& job) {
    return collision::trace(world, true, options, job);
}

}  // namespace tileloom
