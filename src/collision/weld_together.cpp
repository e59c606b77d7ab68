#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "contour.hpp"

namespace tileloom::collision {
namespace {

/// The cosine of 15 degrees. Sides that part by more make a notch that was meant.
constexpr double nearly_parallel = 0.966;

Box with_margin(Box box, double margin) {
    return {box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

bool boxes_touch(Box a, Box b) {
    return a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() && b.y <= a.bottom();
}

/// The boxes that touch, the lower number first and in order. It sweeps bands of rows.
std::vector<std::pair<std::size_t, std::size_t>> touching_pairs(const std::vector<Box>& boxes) {
    double band_height = 1;
    for (const Box box : boxes) band_height += 2 * box.height / static_cast<double>(boxes.size());
    const auto band_of = [&](double y) {
        return static_cast<std::int64_t>(std::floor(y / band_height));
    };
    std::vector<std::tuple<std::int64_t, double, std::size_t>> entries;
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        const Box box = boxes[index];
        for (std::int64_t band = band_of(box.y); band <= band_of(box.bottom()); ++band)
            entries.emplace_back(band, box.x, index);
    }
    std::ranges::sort(entries);

    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
        const auto [band, left, a] = *entry;
        for (auto later = entry + 1; later != entries.end(); ++later) {
            const auto [its_band, its_left, b] = *later;
            if (its_band != band || its_left > boxes[a].right()) break;
            if (boxes_touch(boxes[a], boxes[b]) &&
                band_of(std::max(boxes[a].y, boxes[b].y)) == band)
                pairs.emplace_back(std::min(a, b), std::max(a, b));
        }
    }
    std::ranges::sort(pairs);
    return pairs;
}

/// One side of a clockwise ring.
struct RingSide {
    std::size_t index = 0;
    Vec2 from;
    Vec2 to;
    double length = 0;
    Vec2 way;  ///< Of length 1.

    double along(Vec2 point) const { return dot(point - from, way); }
    /// Positive outside the solid.
    double height_of(Vec2 point) const { return cross(point - from, way); }
    Vec2 at(double distance) const { return from + way * distance; }
};

std::vector<RingSide> sides_within(const std::vector<Vec2>& ring, Box box) {
    std::vector<RingSide> sides;
    for (std::size_t index = 0; index < ring.size(); ++index) {
        const Vec2 from = ring[index];
        const Vec2 to = ring[(index + 1) % ring.size()];
        if (!boxes_touch(enclosing(Box::at(from, {}), Box::at(to, {})), box)) continue;
        const double length = std::sqrt(dot(to - from, to - from));
        if (length > negligible)
            sides.push_back({index, from, to, length, (to - from) / Vec2{length, length}});
    }
    return sides;
}

/// Changes to a ring, which are made together since they shift its indices.
struct RingEdits {
    std::map<double, double> columns;  ///< New values of x, by the old ones.
    std::map<double, double> rows;
    std::map<std::size_t, Vec2> corners;
    std::map<std::pair<std::size_t, double>, Vec2> added;  ///< By side, and distance along it.

    void apply(std::vector<Vec2>& ring) const {
        std::vector<Vec2> edited;
        auto next = added.begin();
        for (std::size_t index = 0; index < ring.size(); ++index) {
            Vec2& point = edited.emplace_back(ring[index]);
            if (const auto x = columns.find(point.x); x != columns.end()) point.x = x->second;
            if (const auto y = rows.find(point.y); y != rows.end()) point.y = y->second;
            if (const auto moved = corners.find(index); moved != corners.end())
                point = moved->second;
            for (; next != added.end() && next->first.first == index; ++next)
                edited.push_back(next->second);
        }
        ring = std::move(edited);
    }
};

/// Brings the sides of a ring that is loose onto those of one that keeps its shape.
class PairWelder {
public:
    PairWelder(std::vector<Vec2>& loose, std::vector<Vec2>& firm, double reach)
        : loose_(loose), firm_(firm), reach_(reach) {}

    void run(Box between) {
        const std::vector<RingSide> firm_sides = sides_within(firm_, between);
        for (const RingSide& side : sides_within(loose_, between)) {
            for (const RingSide& other : firm_sides) {
                if (dot(side.way, other.way) > -nearly_parallel) continue;
                if (is_square(side) && is_square(other)) {
                    widen(side, other);
                } else if (is_crack(side, other)) {
                    meet_at_end(side, other, true);
                    meet_at_end(side, other, false);
                }
            }
        }
        loose_edits_.apply(loose_);
        firm_edits_.apply(firm_);
    }

private:
    static bool is_square(const RingSide& side) { return side.way.x == 0 || side.way.y == 0; }

    /// Sides that only come near at their ends count too, or four boxes would leave a pinhole.
    void widen(const RingSide& side, const RingSide& other) {
        const double gap = other.height_of(side.from);
        if (gap <= 0 || gap >= reach_ || other.along(side.from) < -reach_ ||
            other.along(side.to) > other.length + reach_)
            return;
        const bool is_upright = side.way.x == 0;
        const double from = is_upright ? side.from.x : side.from.y;
        const double to = is_upright ? other.from.x : other.from.y;
        double& widest = (is_upright ? loose_edits_.columns : loose_edits_.rows)
                             .try_emplace(from, to)
                             .first->second;
        if (gap > std::abs(widest - from)) widest = to;
    }

    /// Whether there is a gap, and it is narrow all along the stretch that the two share.
    bool is_crack(const RingSide& side, const RingSide& other) const {
        const double first = other.along(side.to);
        const double last = other.along(side.from);
        const auto gap_at = [&](double distance) {
            const double share = (distance - first) / (last - first);
            return other.height_of(side.to + (side.from - side.to) * share);
        };
        const double start = std::max(first, 0.0);
        const double end = std::min(last, other.length);
        const double widest = std::max(gap_at(start), gap_at(end));
        return end - start > reach_ && widest > negligible && widest < reach_ &&
               std::min(gap_at(start), gap_at(end)) > -reach_;
    }

    /// Both rings get the very same point, so that they round alike.
    void meet_at_end(const RingSide& side, const RingSide& other, bool at_start) {
        const std::size_t corner = (side.index + (at_start ? 0 : 1)) % loose_.size();
        const Vec2 firm_end = at_start ? other.to : other.from;
        const double distance = other.along(loose_[corner]);
        const double overhang = at_start ? distance - other.length : -distance;
        if (overhang >= reach_) {
            loose_edits_.added[{side.index, side.along(firm_end)}] = firm_end;
        } else if (overhang > -reach_) {
            loose_edits_.corners[corner] = firm_end;
        } else {
            loose_edits_.corners[corner] = firm_edits_.added[{other.index, distance}] =
                other.at(distance);
        }
    }

    std::vector<Vec2>& loose_;
    std::vector<Vec2>& firm_;
    double reach_;
    RingEdits loose_edits_;
    RingEdits firm_edits_;
};

bool is_box(const std::vector<Vec2>& ring) {
    return ring.size() == 4 && (ring[0].x == ring[1].x || ring[0].y == ring[1].y) &&
           (ring[2].x == ring[3].x || ring[2].y == ring[3].y) &&
           (ring[1].x == ring[2].x || ring[1].y == ring[2].y);
}

/// One-way lines enclose nothing, so only their ends can miss each other.
void join_ends(Contour& loose, const Contour& firm, double reach) {
    for (Vec2* end : {&loose.points.front(), &loose.points.back()}) {
        for (const Vec2 other : {firm.points.front(), firm.points.back()}) {
            if (dot(*end - other, *end - other) < reach * reach) *end = other;
        }
    }
}

}  // namespace

void weld_together(std::span<Contour* const> contours, double reach, const Context& context) {
    if (std::ranges::none_of(contours, &Contour::is_freehand)) return;
    std::vector<Contour*> weldable;
    std::vector<Box> boxes;
    for (Contour* contour : contours) {
        if (contour->points.size() < 2 || contour->is_hole) continue;
        if (!contour->is_line && winding_of(contour->points) < 0)
            std::ranges::reverse(contour->points);
        weldable.push_back(contour);
        boxes.push_back(with_margin(bounds_of(contour->points), reach));
    }
    for (const auto& [first, second] : touching_pairs(boxes)) {
        if (context.is_stopped()) return;
        Contour* firm = weldable[first];
        Contour* loose = weldable[second];
        if (firm->surface != loose->surface || firm->is_line != loose->is_line) continue;
        // A polygon yields to a box, which can then stay one.
        if (!loose->is_freehand ||
            (firm->is_freehand && is_box(loose->points) && !is_box(firm->points)))
            std::swap(firm, loose);
        if (!loose->is_freehand) continue;
        if (loose->is_line) {
            join_ends(*loose, *firm, reach);
            continue;
        }
        const Box a = boxes[first];
        const Box b = boxes[second];
        const Vec2 low{std::max(a.x, b.x), std::max(a.y, b.y)};
        const Vec2 high{std::min(a.right(), b.right()), std::min(a.bottom(), b.bottom())};
        PairWelder(loose->points, firm->points, reach).run(Box::at(low, high - low));
    }
}

}  // namespace tileloom::collision
