#include <algorithm>
#include <cmath>
#include <cstdint>

#include <tileloom/rules/matchers.hpp>

#include "filters/nodes.hpp"

namespace tileloom::rules {

using namespace filtering;

namespace {

/// The first x from `first` up to `end` that passes `test`, given that all later ones do.
template <typename Test>
std::int32_t first_passing(std::int32_t first, std::int32_t end, const Test& test) {
    while (first < end) {
        const std::int32_t middle = first + (end - first) / 2;
        if (test(middle)) {
            end = middle;
        } else {
            first = middle + 1;
        }
    }
    return first;
}

/// Counts the markers that touch a disc if `T` is a number, and otherwise says whether any does.
template <typename T>
class TouchingMarkers final : public Evaluator<T> {
public:
    TouchingMarkers(MarkerMatcher markers, double distance)
        : Evaluator<T>(access_for(distance)), markers_(std::move(markers)), distance_(distance) {}

    T at(const Board& board, Place place) const override {
        const std::size_t count =
            board.markers.count_in_circle(place.position(), distance_, markers_);
        return static_cast<T>(counts ? count : std::min<std::size_t>(count, 1));
    }

    void fill(const Board& board, Rect block, std::span<T> out) const override {
        std::fill_n(out.data(), cell_count(block), T{});
        const Vec2 margin{distance_, distance_};
        const Box around =
            Box::at(to_vec2(block.origin()) - margin, to_vec2(block.size()) + margin * 2);
        for (const std::size_t index : board.markers.in_box(around, markers_))
            draw(board.markers.all()[index], block, out.data());
    }

private:
    static constexpr bool counts = std::is_same_v<T, float>;

    static Access access_for(double distance) {
        if (distance > max_reach) return {.reads = {the_markers}, .whole_board = true};
        return {.reads = {the_markers},
                .reach = static_cast<std::int32_t>(std::ceil(distance)),
                .finds_rims = true};
    }

    /// Adds a marker's disc to `out`. Row ends are found by the test that `at` uses, so the two
    /// agree.
    void draw(const Marker& marker, Rect block, T* out) const {
        const Vec2 margin = Vec2{1, 1} * (marker.radius + distance_ + 1);
        const Point low = floor_to_point(marker.transform.position - margin);
        const Point high = floor_to_point(marker.transform.position + margin);
        const std::int32_t left = std::max(low.x, block.x);
        const std::int32_t right = std::min(high.x, block.x + block.width - 1) + 1;
        const std::int32_t bottom = std::min(high.y, block.y + block.height - 1) + 1;
        if (left >= right) return;
        const std::int32_t middle = std::clamp(marker.cell().x, left, right - 1);
        for (std::int32_t y = std::max(low.y, block.y); y < bottom; ++y) {
            const auto hit = [&](std::int32_t x) {
                return marker.touches(center_of({x, y}), distance_);
            };
            if (!hit(middle)) continue;
            const auto first = first_passing(left, middle, hit);
            const auto end = first_passing(middle, right, [&](std::int32_t x) { return !hit(x); });
            T* row = out + std::ptrdiff_t{y - block.y} * block.width;
            for (T& cell : std::span(row + (first - block.x), row + (end - block.x)))
                cell = counts ? static_cast<T>(cell + 1) : T{1};
        }
    }

    MarkerMatcher markers_;
    double distance_;
};

template <typename T>
Handle<T> touching_markers(MarkerMatcher markers, double distance) {
    if (std::isnan(distance) || distance < 0) return refusal<T>("a distance must be 0 or more");
    // The cap is larger than any board, but small enough for sums to stay finite.
    return make_node<TouchingMarkers<T>>(std::move(markers), std::min(distance, 1e12));
}

class UnderMarker final : public Evaluator<Bit> {
public:
    explicit UnderMarker(MarkerMatcher markers)
        : Evaluator({.reads = {the_markers}}), markers_(std::move(markers)) {}

    Bit at(const Board& board, Place place) const override {
        const auto stands_here = [this, cell = place.cell](const Marker& marker) {
            return marker.cell() == cell && markers_(marker);
        };
        return board.markers.count_in_circle(center_of(place.cell), 1, stands_here) > 0 ? 1 : 0;
    }

    void fill(const Board& board, Rect block, std::span<Bit> out) const override {
        std::fill_n(out.data(), cell_count(block), 0);
        for (const std::size_t index : board.markers.in_box(to_box(block), markers_)) {
            const Point cell = board.markers.all()[index].cell();
            if (block.contains(cell))
                out[std::ptrdiff_t{cell.y - block.y} * block.width + (cell.x - block.x)] = 1;
        }
    }

private:
    MarkerMatcher markers_;
};

}  // namespace

Matcher near_marker(MarkerMatcher markers, double distance) {
    return touching_markers<Bit>(std::move(markers), distance);
}

Filter count_markers(MarkerMatcher markers, double distance) {
    return touching_markers<float>(std::move(markers), distance);
}

Matcher under_marker(MarkerMatcher markers) {
    return make_node<UnderMarker>(std::move(markers));
}

}  // namespace tileloom::rules
