#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include <tileloom/rules/filters.hpp>

#include "filters/float_math.hpp"
#include "filters/pointwise.hpp"

namespace tileloom::rules {

using namespace filtering;

namespace {

class Curve final : public PointwiseBase<float, float, 1> {
public:
    Curve(Filter value, const std::vector<Vec2>& points) : PointwiseBase({std::move(value)}) {
        constexpr double steepest = std::numeric_limits<float>::max();
        segments_.reserve(points.size());
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec2 span = points[std::min(i + 1, points.size() - 1)] - points[i];
            const double slope = span.x > 0 ? std::clamp(span.y / span.x, -steepest, steepest) : 0;
            segments_.push_back({static_cast<float>(points[i].x), static_cast<float>(points[i].y),
                                 static_cast<float>(slope)});
        }
    }

    float at(const Board& board, Place place) const override {
        return look_up(operand_at(0, board, place));
    }

private:
    /// The curve from `x` up to the next segment's `x`.
    struct Segment {
        float x;
        float y;
        float slope;

        float at(float value) const { return y + slope * (value - x); }
    };

    float look_up(float value) const {
        const auto after = std::ranges::upper_bound(segments_, value, {}, &Segment::x);
        return after == segments_.begin() ? after->y
                                          : after[-1].at(lesser(value, segments_.back().x));
    }

    void apply(const Runs& runs, float* out, std::size_t length) const override {
        // For a few segments, a vector pass for each beats a search for each cell.
        if (segments_.size() > 12) {
            for (std::size_t i = 0; i < length; ++i) out[i] = look_up(runs[0][i]);
            return;
        }
        const float end = segments_.back().x;
        std::array<float, run_cells> values;
        std::copy_n(runs[0], length, values.data());
        std::fill_n(out, length, segments_.front().y);
        for (const Segment segment : segments_) {
            for (std::size_t i = 0; i < length; ++i) {
                const float earlier = out[i];
                const float own = segment.at(lesser(values[i], end));
                out[i] = values[i] < segment.x ? earlier : own;
            }
        }
    }

    std::vector<Segment> segments_;
};

}  // namespace

Filter curve(Filter value, std::vector<Vec2> points) {
    if (points.empty()) return 0.0;
    const auto finite = [](Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); };
    if (!std::ranges::all_of(points, finite) || !std::ranges::is_sorted(points, {}, &Vec2::x))
        return refusal<float>("a curve's points must be finite, and run from left to right");
    return make_node<Curve>(std::move(value), std::move(points));
}

}  // namespace tileloom::rules
