#include "edge.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <tileloom/core/geometry.hpp>

// Snap rounding (Hobby, "Practical segment intersection with finite precision output", 1999):
// every end and every crossing makes the grid square around it "hot", and each edge is bent
// through the centres of the hot squares that it passes. The pieces then coincide or do not cross
// at all, however nearly parallel the edges were.
namespace tileloom::collision {
namespace {

/// It runs to the right, or straight down. `weight` counts the edges along it, less those against.
struct Segment {
    Point start;
    Point end;
    std::int32_t weight = 0;

    Point direction() const { return end - start; }
    std::int32_t top() const { return std::min(start.y, end.y); }
    std::int32_t bottom() const { return std::max(start.y, end.y); }
    /// Positive below it, and negative above.
    std::int64_t side_of(Point point) const { return exact_cross(direction(), point - start); }
};

Segment segment_of(Point from, Point to, std::int32_t weight) {
    return column_first(from) < column_first(to) ? Segment{from, to, weight}
                                                 : Segment{to, from, -weight};
}

/// Sorts them from the left, and adds up those that coincide. This is where seams vanish.
void combine(std::vector<Segment>& segments) {
    std::ranges::sort(segments, {}, [](const Segment& segment) {
        return std::pair(column_first(segment.start), column_first(segment.end));
    });
    for (std::size_t i = 1; i < segments.size(); ++i) {
        Segment& earlier = segments[i - 1];
        if (earlier.start == segments[i].start && earlier.end == segments[i].end)
            segments[i].weight += std::exchange(earlier.weight, 0);
    }
    std::erase_if(segments, [](const Segment& segment) { return segment.weight == 0; });
}

/// A square includes its top left corner and no other.
bool passes_square(const Segment& segment, Point centre) {
    if (centre.y < segment.top() || centre.y > segment.bottom()) return false;
    if (centre.x < segment.start.x || centre.x > segment.end.x) return false;
    const auto [dx, dy] = segment.direction();
    const std::int64_t side = 2 * segment.side_of(centre);
    return std::abs(side) < dx + std::abs(dy) || side == dx - dy;
}

bool separates_ends(const Segment& line, const Segment& other) {
    const std::int64_t start = line.side_of(other.start);
    const std::int64_t end = line.side_of(other.end);
    return (start < 0 && end > 0) || (start > 0 && end < 0);
}

void add_crossing(const Segment& a, const Segment& b, std::vector<Point>& hot) {
    if (a.top() >= b.bottom() || b.top() >= a.bottom()) return;
    if (!separates_ends(a, b) || !separates_ends(b, a)) return;
    const double share = static_cast<double>(b.side_of(a.start)) /
                         static_cast<double>(exact_cross(a.direction(), b.direction()));
    const Vec2 crossing = to_vec2(a.start) + to_vec2(a.direction()) * share + Vec2{0.5, 0.5};
    // Doubles cannot tell which square has a crossing that is this near a side.
    constexpr double doubt = 1e-5;
    const Point low = floor_to_point(crossing - Vec2{doubt, doubt});
    const Point high = floor_to_point(crossing + Vec2{doubt, doubt});
    for (Point centre = low; centre.y <= high.y; ++centre.y) {
        for (centre.x = low.x; centre.x <= high.x; ++centre.x) {
            if (passes_square(a, centre) && passes_square(b, centre)) hot.push_back(centre);
        }
    }
}

/// Their centres, from the left.
std::vector<Point> hot_squares(const std::vector<Segment>& segments) {
    std::vector<Point> hot;
    for (auto a = segments.begin(); a != segments.end(); ++a) {
        hot.push_back(a->start);
        hot.push_back(a->end);
        for (auto b = a + 1; b != segments.end() && b->start.x < a->end.x; ++b)
            add_crossing(*a, *b, hot);
    }
    std::ranges::sort(hot, {}, column_first);
    hot.erase(std::ranges::unique(hot).begin(), hot.end());
    return hot;
}

std::vector<Segment> snapped(const std::vector<Segment>& segments) {
    const std::vector<Point> hot = hot_squares(segments);
    std::vector<Segment> pieces;
    std::vector<Point> stops;
    for (const Segment& segment : segments) {
        stops.clear();
        const std::int64_t last = column_first({segment.end.x, segment.bottom()});
        auto centre = std::ranges::lower_bound(hot, column_first({segment.start.x, segment.top()}),
                                               {}, column_first);
        for (; centre != hot.end() && column_first(*centre) <= last; ++centre) {
            if (passes_square(segment, *centre)) stops.push_back(*centre);
        }
        std::ranges::sort(stops, {},
                          [&](Point stop) { return exact_dot(stop, segment.direction()); });
        for (std::size_t i = 1; i < stops.size(); ++i)
            pieces.push_back(segment_of(stops[i - 1], stops[i], segment.weight));
    }
    combine(pieces);
    return pieces;
}

/// The winding number just above `piece`, or just right of it if it is upright.
/// `column` has the pieces that span the column just right of its start.
std::int32_t winding_above(const Segment& piece, const std::vector<Segment>& column) {
    std::int32_t winding = 0;
    for (const Segment& other : column) {
        const std::int64_t side =
            other.side_of(other.start == piece.start ? piece.end : piece.start);
        if (side > 0) winding += other.weight;
    }
    return winding;
}

/// Sweeps from the left, and keeps the pieces that have solid on one side only.
void add_boundary(const std::vector<Segment>& pieces, Surface surface, Edges& boundary) {
    std::vector<Segment> column;
    auto entering = pieces.begin();
    for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
        if (piece == entering) {
            const std::int32_t x = piece->start.x;
            for (; entering != pieces.end() && entering->start.x == x; ++entering)
                column.push_back(*entering);
            std::erase_if(column, [&](const Segment& other) { return other.end.x <= x; });
        }
        const std::int32_t above = winding_above(*piece, column);
        if (above == 0) boundary.push_back({piece->start, piece->end, surface});
        if (above + piece->weight == 0) boundary.push_back({piece->end, piece->start, surface});
    }
}

void add_lines(const std::vector<Segment>& pieces, Surface surface, Edges& lines) {
    for (const auto& [start, end, weight] : pieces)
        lines.push_back(weight > 0 ? Edge{start, end, surface} : Edge{end, start, surface});
}

}  // namespace

Edges unite(Edges edges) {
    std::ranges::sort(edges, {}, &Edge::surface);
    Edges united;
    std::vector<Segment> segments;
    for (auto edge = edges.begin(); edge != edges.end();) {
        const Surface surface = edge->surface;
        segments.clear();
        for (; edge != edges.end() && edge->surface == surface; ++edge) {
            if (edge->from != edge->to) segments.push_back(segment_of(edge->from, edge->to, 1));
        }
        combine(segments);
        (is_one_way(surface) ? add_lines : add_boundary)(snapped(segments), surface, united);
    }
    return united;
}

}  // namespace tileloom::collision
