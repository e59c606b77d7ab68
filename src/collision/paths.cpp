#include "paths.hpp"

#include <algorithm>
#include <numeric>

namespace tileloom::collision {
namespace {

/// An edge of the chunk, or one of a neighbour's that touches it.
struct NearEdge : Edge {
    bool is_own = false;
};

using NearEdges = std::vector<NearEdge>;

NearEdges rims_around(const EdgeField& field, Point chunk) {
    const Size size = field.grid().chunk_size();
    NearEdges rims;
    for (const Point way : chunk_and_neighbours) {
        const EdgeField::Boundary* boundary = field.find(chunk + way);
        if (!boundary) continue;
        for (const Edge& edge : boundary->rim_towards(Point{} - way, size))
            rims.push_back({edge, way == Point{}});
    }
    return rims;
}

/// Cuts each edge that lies along the border at the ends of all the others. `key` orders the
/// points of such an edge next to each other.
template <typename Key, typename IsAlong>
void cut_border_edges(NearEdges& edges, Key key, IsAlong is_along) {
    std::vector<Point> cuts;
    for (const Edge& edge : edges) {
        if (is_along(edge.from, edge.from)) cuts.push_back(edge.from);
        if (is_along(edge.to, edge.to)) cuts.push_back(edge.to);
    }
    std::ranges::sort(cuts, {}, key);
    cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());

    for (std::size_t i = edges.size(); i-- > 0;) {
        if (!is_along(edges[i].from, edges[i].to)) continue;
        const int forward = key(edges[i].from) < key(edges[i].to) ? 1 : -1;
        auto cut = std::ranges::lower_bound(cuts, key(edges[i].from), {}, key) + forward;
        for (; *cut != edges[i].to; cut += forward) {
            NearEdge piece = edges[i];
            piece.to = edges[i].from = *cut;
            edges.push_back(piece);
        }
    }
}

/// In `edge_order`, without the seams between chunks.
NearEdges exposed_edges(const EdgeField& field, Point chunk, const Edges& inner) {
    const Size size = field.grid().chunk_size();
    const auto along_row = [&](Point a, Point b) {
        return a.y == b.y && (a.y == 0 || a.y == size.height);
    };
    const auto along_column = [&](Point a, Point b) {
        return a.x == b.x && (a.x == 0 || a.x == size.width);
    };
    NearEdges rims = rims_around(field, chunk);
    cut_border_edges(rims, row_first, along_row);
    cut_border_edges(rims, column_first, along_column);
    std::ranges::sort(rims, {}, edge_order);

    NearEdges edges;
    edges.reserve(inner.size() + rims.size());
    for (const Edge& edge : inner) edges.push_back({edge, true});
    for (const NearEdge& edge : rims) {
        const Edge twin{edge.to, edge.from, edge.surface};
        if (!std::ranges::binary_search(rims, edge_order(twin), {}, edge_order))
            edges.push_back(edge);
    }
    std::ranges::sort(edges, {}, edge_order);
    return edges;
}

/// Whether `a` turns further towards the solid than `b`, for an outline that comes along `way`.
bool turns_tighter(Point way, Point a, Point b) {
    const auto side = [&](Point onward) { return exact_cross(way, onward) <=> 0; };
    if (side(a) == side(b)) return exact_cross(b, a) > 0;
    return exact_cross(way, a) > exact_cross(way, b);
}

struct Links {
    std::vector<std::size_t> next;
    std::vector<std::size_t> previous;
    std::vector<bool> ends_at_junction;
};

/// Always taking the tightest turn keeps apart the solids that only touch.
Links link_edges(const NearEdges& edges) {
    const auto start = [](const Edge& edge) {
        return std::pair(edge.surface, row_first(edge.from));
    };
    Links links{std::vector(edges.size(), no_link), std::vector(edges.size(), no_link),
                std::vector(edges.size(), false)};
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const Edge& edge = edges[i];
        const std::pair end(edge.surface, row_first(edge.to));
        auto best = std::ranges::lower_bound(edges, end, {}, start);
        if (best == edges.end() || start(*best) != end) continue;
        for (auto other = best + 1; other != edges.end() && start(*other) == end; ++other) {
            links.ends_at_junction[i] = true;
            if (turns_tighter(edge.direction(), other->direction(), best->direction()))
                best = other;
        }
        const auto next = static_cast<std::size_t>(best - edges.begin());
        // Only one-way edges can run together.
        if (links.previous[next] != no_link) continue;
        links.next[i] = next;
        links.previous[next] = i;
    }
    return links;
}

Path path_along(const std::vector<std::size_t>& walk, const NearEdges& edges, const Links& links,
                Point chunk, const ChunkGrid& grid) {
    const auto heading = [&](std::size_t edge, std::size_t if_none) {
        const Point way = edges[edge == no_link ? if_none : edge].direction();
        const std::int32_t common = std::gcd(way.x, way.y);
        return Point{way.x / common, way.y / common};
    };
    const std::size_t first = walk.front();
    const std::size_t before = links.previous[first];
    Path path{.surface = edges[first].surface,
              .closed = before == walk.back(),
              .arrival = heading(before, first),
              .departure = heading(first, first),
              .onward = heading(links.next[walk.back()], walk.back())};
    path.corners.push_back({grid.spot_of(chunk, edges[first].from),
                            before != no_link && links.ends_at_junction[before]});
    for (const std::size_t i : walk) {
        const bool is_junction = links.ends_at_junction[i];
        if (i == walk.back() || is_junction ||
            exact_cross(edges[i].direction(), edges[links.next[i]].direction()) != 0)
            path.corners.push_back({grid.spot_of(chunk, edges[i].to), is_junction});
    }
    return path;
}

bool goes_straight(Spot from, Spot by, Spot to, double slack) {
    const Vec2 in{static_cast<double>(by.x - from.x), static_cast<double>(by.y - from.y)};
    const Vec2 out{static_cast<double>(to.x - by.x), static_cast<double>(to.y - by.y)};
    const double turn = cross(in, out);
    return dot(in, out) > 0 && turn * turn <= slack * slack * dot(in + out, in + out);
}

}  // namespace

std::vector<Path> paths_in(const EdgeField& field, Point chunk) {
    const EdgeField::Boundary* boundary = field.find(chunk);
    if (!boundary) return {};
    const NearEdges edges = exposed_edges(field, chunk, boundary->inner);
    const Links links = link_edges(edges);

    std::vector<std::size_t> own_next = links.next;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if (own_next[i] != no_link && edges[i].is_own != edges[own_next[i]].is_own)
            own_next[i] = no_link;
    }
    std::vector<Path> paths;
    for (const std::vector<std::size_t>& walk : walks_of(own_next)) {
        if (edges[walk.front()].is_own)
            paths.push_back(path_along(walk, edges, links, chunk, field.grid()));
    }
    return paths;
}

std::vector<std::vector<std::size_t>> walks_of(std::span<const std::size_t> next) {
    std::vector<bool> is_led_to(next.size());
    for (const std::size_t item : next) {
        if (item != no_link) is_led_to[item] = true;
    }
    std::vector<std::vector<std::size_t>> walks;
    std::vector<bool> seen(next.size());
    std::vector<std::size_t> walk;
    for (const bool cycles : {false, true}) {
        for (std::size_t start = 0; start < next.size(); ++start) {
            if (seen[start] || is_led_to[start] != cycles) continue;
            walk.clear();
            for (std::size_t item = start; item != no_link && !seen[item]; item = next[item]) {
                seen[item] = true;
                walk.push_back(item);
            }
            walks.push_back(walk);
        }
    }
    return walks;
}

std::vector<Vec2> turning_points(std::span<const Corner> corners, bool closed, double slack,
                                 const ChunkGrid& grid) {
    // The top left corner of a loop is one where it surely turns.
    const std::size_t first =
        closed ? std::ranges::min_element(corners, {}, &Corner::spot) - corners.begin() : 0;
    const std::size_t period = corners.size() - (closed ? 1 : 0);
    const auto spot = [&](std::size_t i) { return corners[(first + i) % period].spot; };

    std::vector<Vec2> points;
    points.reserve(period);
    Spot kept;
    for (std::size_t i = 0; i < period; ++i) {
        const bool is_end = i == 0 || i + 1 == corners.size();
        if (!is_end && goes_straight(kept, spot(i), spot(i + 1), slack)) continue;
        kept = spot(i);
        points.push_back(grid.pixel_of(kept));
    }
    return points;
}

}  // namespace tileloom::collision
