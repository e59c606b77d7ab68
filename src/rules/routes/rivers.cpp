#include <tileloom/rules/rivers.hpp>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <map>
#include <queue>
#include <utility>
#include <vector>

#include <tileloom/core/random.hpp>
#include <tileloom/rules/filters.hpp>

#include "routes/common.hpp"

namespace tileloom::rules {
namespace routes {
namespace {

/// A river's cells, from its spring to the cell of the sea or the river that it runs into.
using Course = std::vector<Point>;

/// The land as rivers see it. Rivers touch few cells, so filters are read cell by cell.
class Watershed {
public:
    Watershed(const Rivers& settings, const Board& board, std::uint64_t seed)
        : settings_(settings),
          board_(board),
          sway_x_(sway(settings.meander, derive_seed(seed, "x"))),
          sway_y_(sway(settings.meander, derive_seed(seed, "y"))),
          states_(board.area()) {}

    Rect area() const { return board_.area(); }
    bool meanders() const { return settings_.meander > 0; }
    bool is_sea(Point cell) const { return settings_.to.at(board_, cell); }
    bool is_open(Point cell) const { return settings_.over.at(board_, cell); }
    bool is_river(Point cell) const {
        return states_[cell] == river || board_[settings_.tag][cell] != 0;
    }
    bool is_cut_off(Point cell) const { return states_[cell] == cut_off; }
    void add_river(Point cell) { states_[cell] = river; }
    void add_cut_off(Point cell) { states_[cell] = cut_off; }

    /// The height at a point displaced by noise, which bends rivers alike on steep and gentle
    /// slopes.
    float height(Point cell) const {
        const Vec2 sway{sway_x_.at(board_, cell), sway_y_.at(board_, cell)};
        const float value = settings_.height.at(board_, Place::at(center_of(cell) + sway));
        return std::isnan(value) ? std::numeric_limits<float>::infinity() : value;
    }

private:
    static constexpr std::uint8_t river = 1;
    static constexpr std::uint8_t cut_off = 2;

    static Filter sway(double cells, std::uint64_t salt) {
        if (cells == 0) return 0.0;
        return (noise({.scale = 6 + 2 * cells, .salt = salt}) - 0.5) * (2 * cells);
    }

    const Rivers& settings_;
    const Board& board_;
    Filter sway_x_;
    Filter sway_y_;
    Mask states_;
};

/// A priority flood from a spring: the water always spreads from the lowest cell reached.
class Flood {
public:
    explicit Flood(const Watershed& land) : land_(land), came_by_(land.area()) {}

    struct Outcome {
        Course course;
        std::vector<Point> cut_off;  ///< If there is no course, all the cells tried.
    };

    /// Floods in strides of two cells, which avoid stair steps and leave room for bridges. Falls
    /// back to single steps where a pass is too narrow.
    Outcome from(Point spring, const Job& job) {
        if (land_.is_cut_off(spring) || land_.is_river(spring) || land_.is_sea(spring) ||
            !land_.is_open(spring))
            return {};
        for (stride_ = 2; stride_ > 0; --stride_) {
            Course course = pour(spring, job);
            for (const Point cell : reached_) came_by_[cell] = 0;
            if (!course.empty()) return {.course = std::move(course)};
        }
        return {.cut_off = std::move(reached_)};
    }

private:
    using Edge = std::pair<float, std::size_t>;  ///< A height, and a place in `reached_`.

    Course pour(Point spring, const Job& job) {
        std::priority_queue<Edge, std::vector<Edge>, std::greater<>> edge;
        reached_ = {spring};
        came_by_[spring] = 1;
        edge.emplace(land_.height(spring), 0);
        while (!edge.empty() && !job.stop.stop_requested()) {
            const float level = edge.top().first;
            const Point cell = reached_[edge.top().second];
            edge.pop();
            for (const Side side : all_sides) {
                const auto [next, ends] = stride_from(cell, side);
                if (ends) return course_to(next, side, cell);
                if (next == cell) continue;
                came_by_[next] = static_cast<std::uint8_t>(side + 1);
                const float height = land_.height(next);
                edge.emplace(is_due_to_bend(cell, side) ? std::max(height, level) : height,
                             reached_.size());
                reached_.push_back(next);
            }
        }
        return {};
    }

    /// The lowest of four neighbours lies straight ahead on most slopes. So after a few strides,
    /// going on counts as level, and any way aside that falls at all is taken first.
    bool is_due_to_bend(Point cell, Side side) const {
        if (!land_.meanders()) return false;
        const Point forward = tileloom::step(side);
        for (std::uint32_t run = Random(derive_seed(0, cell)).below(3) + 1; run > 0; --run) {
            if (cell == reached_.front() || came_by_[cell] != side + 1) return false;
            cell = cell - Point{forward.x * stride_, forward.y * stride_};
        }
        return true;
    }

    /// Where a stride stops, and whether the river ends there. A barred stride stays at `from`.
    std::pair<Point, bool> stride_from(Point from, Side side) const {
        Point cell = from;
        for (std::int32_t taken = 0; taken < stride_; ++taken) {
            cell = cell + tileloom::step(side);
            if (!land_.area().contains(cell) || came_by_[cell] != 0) return {from, false};
            if (land_.is_river(cell) || land_.is_sea(cell)) return {cell, true};
            if (!land_.is_open(cell)) return {from, false};
        }
        return {cell, false};
    }

    Course course_to(Point end, Side side, Point last) const {
        Course course;
        for (; end != last; end = end - tileloom::step(side)) course.push_back(end);
        while (last != reached_.front()) {
            const Point forward = tileloom::step(all_sides[came_by_[last] - 1]);
            for (std::int32_t taken = 0; taken < stride_; ++taken, last = last - forward)
                course.push_back(last);
        }
        course.push_back(last);
        std::ranges::reverse(course);
        return course;
    }

    const Watershed& land_;
    std::int32_t stride_ = 1;
    Mask came_by_;  ///< A side plus one, for the cells in `reached_`.
    std::vector<Point> reached_;
};

/// Ends the course where it first touches a river, and makes the rest a river.
void settle(Course& course, Watershed& land) {
    if (course.empty() || land.is_river(course.front())) {
        course.clear();
        return;
    }
    for (std::size_t index = 0; index + 2 < course.size(); ++index) {
        for (const Side side : all_sides) {
            const Point beside = course[index] + tileloom::step(side);
            if (!land.area().contains(beside) || !land.is_river(beside)) continue;
            course.resize(index + 1);
            course.push_back(beside);
            break;
        }
    }
    for (std::size_t index = 0; index + 1 < course.size(); ++index) land.add_river(course[index]);
}

/// The springs, shuffled so that the first few rivers are spread over the board.
std::vector<Point> find_springs(const Rivers& settings, const Board& board, std::uint64_t seed) {
    std::vector<Point> springs;
    for (const Marker& marker : board.markers.all()) {
        if (settings.springs(marker) && board.area().contains(marker.cell()))
            springs.push_back(marker.cell());
    }
    std::ranges::sort(springs, {}, [seed](Point cell) { return derive_seed(seed, cell); });
    return springs;
}

/// The floods of a batch run side by side, and stop at the rivers of earlier batches. Batches
/// double, so where the sea is far only a few floods go all the way.
std::vector<Course> find_courses(std::span<const Point> springs, Watershed& land, const Job& job) {
    std::vector<Course> courses;
    std::vector<std::optional<Flood>> floods(job.executor ? job.executor->concurrency() + 1 : 1);
    for (std::size_t first = 0; first < springs.size() && !job.stop.stop_requested();) {
        std::vector<Flood::Outcome> batch(std::min(first + 2, springs.size() - first));
        std::atomic<std::size_t> next = 0;
        job.for_each(std::min(floods.size(), batch.size()), [&](std::size_t thread) {
            std::optional<Flood>& flood = floods[thread];
            for (std::size_t index = next++; index < batch.size(); index = next++) {
                if (!flood) flood.emplace(land);
                batch[index] = flood->from(springs[first + index], job);
            }
        });
        for (Flood::Outcome& outcome : batch) {
            for (const Point cell : outcome.cut_off) land.add_cut_off(cell);
            settle(outcome.course, land);
            if (!outcome.course.empty()) courses.push_back(std::move(outcome.course));
        }
        first += batch.size();
    }
    return courses;
}

/// The cells of the rivers at their full width, some of them twice.
std::vector<Point> river_cells(const Rivers& settings, const std::vector<Course>& courses,
                               const Watershed& land) {
    const auto open = [&](Point cell) {
        return land.area().contains(cell) && land.is_open(cell) && !land.is_sea(cell);
    };
    std::vector<Point> cells;
    std::map<Point, std::int32_t, ReadingOrder> inflows;
    // A tributary comes after the river that it joins.
    for (std::size_t left = courses.size(); left > 0; --left) {
        const Course& course = courses[left - 1];
        std::int32_t upstream = 0;
        for (std::size_t index = 0; index + 1 < course.size(); ++index, ++upstream) {
            if (const auto inflow = inflows.find(course[index]); inflow != inflows.end())
                upstream += inflow->second;
            brush(course[index], std::min(settings.width, 1 + upstream / settings.widen_every),
                  open, [&](Point cell) { cells.push_back(cell); });
        }
        if (settings.width > 1 && !land.is_sea(course.back())) inflows[course.back()] += upstream;
    }
    return cells;
}

std::uint64_t add_rivers(const Rivers& settings, Board& board, std::uint64_t seed, const Job& job) {
    Watershed land(settings, board, seed);
    const std::vector<Course> courses =
        find_courses(find_springs(settings, board, seed), land, job);
    const std::vector<Point> cells = river_cells(settings, courses, land);
    std::vector<Point> mouths;
    for (const Course& course : courses) {
        if (land.is_sea(course.back())) mouths.push_back(course.back());
    }

    // Nothing is written until now, as the settings may read these tags.
    if (settings.mouth) {
        for (const Point cell : mouths) board[*settings.mouth][cell] = 1;
    }
    std::uint64_t count = 0;
    for (const Point cell : cells) count += 1 - std::exchange(board[settings.tag][cell], 1);
    return count;
}

}  // namespace
}  // namespace routes

Stage run_rivers(std::string name, Rivers settings) {
    SettingsCheck check;
    check.range("a meander", settings.meander, 0, 64);
    check.range("a width", settings.width, 1, 16);
    check.range("a length to widen by", settings.widen_every, 1, INT32_MAX);
    check.that(static_cast<bool>(settings.springs), "springs");
    if (check.failed()) return check.applied_to({std::move(name)});

    Access access = settings.height.access() | settings.to.access() | settings.over.access();
    access |= {.reads = {the_markers}, .writes = {settings.tag}, .whole_board = true};
    if (settings.mouth) access |= {.writes = {*settings.mouth}};
    return {std::move(name), std::move(access),
            std::bind_front(routes::add_rivers, std::move(settings))};
}

}  // namespace tileloom::rules
