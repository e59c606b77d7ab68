#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "contour.hpp"

namespace tileloom::collision {
namespace {

using Axis = double Vec2::*;
/// New values by old ones. Moving all equal coordinates together keeps a box a box.
using CoordinateMoves = std::map<double, double>;

constexpr std::array<Axis, 2> both_axes{&Vec2::x, &Vec2::y};
/// Equal margins of this many pixels on both sides leave a gap of a pixel, and were typed.
constexpr double least_typed_margin = 0.5;
/// The cosine of 25 degrees. A polygon that bends by less is following a curve.
constexpr double gentle_bend = 0.906;
/// A side that runs along an edge is at least this many times longer than it is deep.
constexpr double least_flatness = 4;

Axis other_axis(Axis axis) {
    return axis == &Vec2::x ? &Vec2::y : &Vec2::x;
}

double nearest_edge(double value, const Lattice& lattice, Axis axis) {
    const double cells = std::round((value - lattice.origin.*axis) / lattice.cell.*axis);
    return lattice.origin.*axis + cells * lattice.cell.*axis;
}

bool lies_on_edge(Vec2 point, const Lattice& lattice, Axis axis) {
    return std::abs(point.*axis - nearest_edge(point.*axis, lattice, axis)) <= negligible;
}

/// Returns whether a point moved.
bool move_coordinates(const CoordinateMoves& moves, Axis axis, Contour& contour) {
    bool moved = false;
    for (Vec2& point : contour.points) {
        const auto move = moves.find(point.*axis);
        if (move == moves.end()) continue;
        moved = moved || std::abs(move->second - move->first) > negligible;
        point.*axis = move->second;
    }
    return moved;
}

/// The edge of a cell that one side of a contour's bounds lies near.
struct NearEdgeOfCell {
    double edge = 0;
    double bound = 0;
    double outward = 0;  ///< -1 or 1.
};

std::vector<NearEdgeOfCell> edges_near(const Contour& contour, const Lattice& lattice, Axis axis,
                                       double reach) {
    const auto [first, last] = std::ranges::minmax(contour.points, {}, axis);
    const NearEdgeOfCell low{nearest_edge(first.*axis, lattice, axis), first.*axis, -1};
    const NearEdgeOfCell high{nearest_edge(last.*axis, lattice, axis), last.*axis, 1};
    const auto is_near = [&](const NearEdgeOfCell& one) {
        return std::abs(one.edge - one.bound) < reach;
    };
    const double margin = low.bound - low.edge;
    if (margin >= least_typed_margin && std::abs(high.edge - high.bound - margin) <= negligible)
        return {};
    const bool would_vanish = low.edge == high.edge && is_near(low) && is_near(high);
    if (would_vanish && !contour.is_line) return {};
    std::vector<NearEdgeOfCell> edges;
    for (const NearEdgeOfCell& one : {low, high}) {
        if (is_near(one)) edges.push_back(one);
    }
    return edges;
}

/// Adds the ends of the sides that face the edge and run along it from corner to corner.
void add_sides_along(const std::vector<Vec2>& ring, Axis axis, const NearEdgeOfCell& target,
                     double reach, CoordinateMoves& moves) {
    const std::size_t count = ring.size();
    const auto way_of = [&](std::size_t side) {
        return ring[(side + 1) % count] - ring[side % count];
    };
    const auto is_near = [&](std::size_t point) {
        return std::abs(ring[point % count].*axis - target.edge) < reach;
    };
    const auto is_gentle_after = [&](std::size_t side) {
        const Vec2 in = way_of(side);
        const Vec2 out = way_of(side + 1);
        return dot(in, out) > gentle_bend * std::sqrt(dot(in, in) * dot(out, out));
    };
    const double forward = winding_of(ring) * target.outward * (axis == &Vec2::x ? 1 : -1);
    std::vector<bool> runs_along(count);
    for (std::size_t side = 0; side < count; ++side) {
        const Vec2 way = way_of(side);
        runs_along[side] = is_near(side) && is_near(side + 1) &&
                           way.*other_axis(axis) * forward > least_flatness * std::abs(way.*axis);
    }
    // What bends gently away from the edge is a curve that touches it. Twice round reaches all.
    for (std::size_t side = 0; side < 2 * count; ++side) {
        if (!runs_along[side % count] && is_gentle_after(side))
            runs_along[(side + 1) % count] = false;
    }
    for (std::size_t side = 2 * count; side-- > 0;) {
        if (!runs_along[(side + 1) % count] && is_gentle_after(side))
            runs_along[side % count] = false;
    }
    for (std::size_t side = 0; side < count; ++side) {
        if (runs_along[side])
            moves[ring[side].*axis] = moves[ring[(side + 1) % count].*axis] = target.edge;
    }
}

bool weld_sides(Contour& contour, const Lattice& lattice, Axis axis, double reach) {
    CoordinateMoves moves;
    for (const NearEdgeOfCell& target : edges_near(contour, lattice, axis, reach)) {
        if (!contour.is_line) {
            add_sides_along(contour.points, axis, target, reach, moves);
            continue;
        }
        for (const Vec2 end : {contour.points.front(), contour.points.back()}) {
            if (std::abs(end.*axis - target.edge) < reach) moves[end.*axis] = target.edge;
        }
    }
    return move_coordinates(moves, axis, contour);
}

/// Moves the tip of a slope, which lies on one edge already, into the corner of the cell.
bool weld_tips(Contour& contour, const Lattice& lattice, Axis axis, double reach) {
    CoordinateMoves moves;
    for (const NearEdgeOfCell& target : edges_near(contour, lattice, axis, reach)) {
        for (const Vec2 point : contour.points) {
            if (point.*axis == target.bound && lies_on_edge(point, lattice, other_axis(axis)))
                moves[target.bound] = target.edge;
        }
    }
    return move_coordinates(moves, axis, contour);
}

}  // namespace

double reach_of_weld(Vec2 cell) {
    constexpr double smallest_usual_cell = 16;
    return std::min({cell.x, cell.y, smallest_usual_cell}) / smallest_usual_cell - negligible;
}

bool weld_to_cells(Contour& contour, const Lattice& lattice, double reach) {
    if (!contour.is_freehand || contour.points.size() < 2) return false;
    bool missed = false;
    for (const Axis axis : both_axes) missed = weld_sides(contour, lattice, axis, reach) || missed;
    // If all its sides were exact, a slope that ends just short of the corner may be meant.
    const double tip_reach = missed ? reach : reach / 2;
    for (const Axis axis : both_axes)
        missed = weld_tips(contour, lattice, axis, tip_reach) || missed;
    return missed;
}

void level_at_cell_edges(Contour& contour, const Lattice& lattice, double reach) {
    for (const Axis axis : both_axes) {
        const auto [first, last] = std::ranges::minmax(contour.points, {}, axis);
        if (!contour.is_line && last.*axis - first.*axis < reach) continue;
        CoordinateMoves moves;
        for (const Vec2 point : contour.points) {
            const double whole = std::round(point.*axis);
            if (std::abs(point.*axis - whole) <= (reach + negligible) / 4 &&
                lies_on_edge(point, lattice, other_axis(axis)) &&
                !lies_on_edge(point, lattice, axis))
                moves[point.*axis] = whole;
        }
        move_coordinates(moves, axis, contour);
    }
}

}  // namespace tileloom::collision
