#include <algorithm>
#include <cstring>
#include <vector>

#include <tileloom/rules/distance.hpp>
#include <tileloom/rules/regions.hpp>
#include <tileloom/rules/stage.hpp>

#include "board/bands.hpp"
#include "board/settings_check.hpp"

namespace tileloom::rules {
namespace {

/// A breadth-first search within a window, one step at a time.
class Wavefront {
public:
    Wavefront(const Mask& sources, const Mask& over, Rect window) : open_(grown(window, 1)) {
        const auto width = static_cast<std::size_t>(window.width);
        for (std::int32_t y = window.y; y < window.bottom(); ++y) {
            const std::uint8_t* source = sources.row(y).data();
            const std::uint8_t* passable = over.row(y).data();
            std::uint8_t* open = &open_[{window.x, y}];
            for (std::size_t x = 0; x < width; ++x) open[x] = passable[x] > source[x] ? 1 : 0;
        }
        for (std::int32_t y = window.y; y < window.bottom(); ++y) start_from(sources, y);
    }

    std::span<const Point> cells() const { return {front_.data(), front_size_}; }

    /// False once there is nowhere left to go.
    bool advance() {
        if (next_.size() < front_size_ * 4) next_.resize(front_size_ * 4);
        Point* next = next_.data();
        const std::ptrdiff_t stride = open_.area().width;
        for (const Point cell : cells()) {
            std::uint8_t* here = &open_[cell];
            // Whether a neighbour is open cannot be predicted, so this does not branch on it.
            for (const Side side : all_sides) {
                std::uint8_t& open = here[step(side).y * stride + step(side).x];
                *next = cell + step(side);
                next += open;
                open = 0;
            }
        }
        front_size_ = static_cast<std::size_t>(next - next_.data());
        front_.swap(next_);
        return front_size_ > 0;
    }

private:
    /// Starts from the sources of row `y`, except those with no open neighbour.
    void start_from(const Mask& sources, std::int32_t y) {
        const auto row = sources.row(y);
        if (std::memchr(row.data(), 1, row.size()) == nullptr) return;
        const std::int32_t left = sources.area().x;
        const std::uint8_t* open = &open_[{left, y}];
        const std::ptrdiff_t stride = open_.area().width;
        for (std::int32_t x = 0; x < sources.area().width; ++x) {
            const int exits = open[x - 1] | open[x + 1] | open[x - stride] | open[x + stride];
            if ((row[static_cast<std::size_t>(x)] & exits) != 0) front_.push_back({left + x, y});
        }
        front_size_ = front_.size();
    }

    Mask open_;  ///< The cells not yet reached, within a closed border.
    std::vector<Point> front_;
    std::vector<Point> next_;
    std::size_t front_size_ = 0;
};

/// `steps_from`, with `beyond` for unreached cells. Returns how many were reached.
template <typename T>
std::uint64_t write_step_counts(const Mask& sources, const Mask& over, std::uint32_t limit,
                                T beyond, Raster<T>& out, const Job& job) {
    const Rect area = over.area();
    if (area.empty()) return 0;
    const std::uint64_t at_sources = for_each_block(area, job, [&](Rect block) {
        std::uint32_t count = 0;
        for (std::int32_t y = block.y; y < block.bottom(); ++y) {
            const std::uint8_t* source = &sources[{block.x, y}];
            T* steps = &out[{block.x, y}];
            for (std::int32_t x = 0; x < block.width; ++x) {
                steps[x] = source[x] != 0 ? T{0} : beyond;
                count += source[x];
            }
        }
        return count;
    });

    // With a limit, bands are searched alone. Their margins add at most a quarter to the work.
    const auto margin = static_cast<std::int32_t>(std::min<std::int64_t>(limit, area.height));
    const auto rows = static_cast<std::int32_t>(
        std::min<std::int64_t>(std::max<std::int64_t>(128, 8LL * margin), area.height));
    const std::uint64_t further = for_each_band(area, rows, job, [&](Rect band) {
        const std::int32_t top = band.y - std::min(margin, band.y - area.y);
        const std::int32_t height = band.y - top + band.height + margin;
        Wavefront wave(sources, over, intersection({area.x, top, area.width, height}, area));
        std::uint64_t count = 0;
        for (std::uint32_t steps = 0; steps < limit && wave.advance(); ++steps) {
            if (job.stop.stop_requested()) break;
            for (const Point cell : wave.cells()) {
                if (cell.y < band.y || cell.y >= band.bottom()) continue;
                out[cell] = static_cast<T>(steps + 1);
                ++count;
            }
        }
        return count;
    });
    return at_sources + further;
}

}  // namespace

Raster<std::uint32_t> steps_from(const Mask& sources, const Mask& over, std::uint32_t limit,
                                 const Job& job) {
    Raster<std::uint32_t> steps(over.area());
    write_step_counts(sources, over, limit, unreached, steps, job);
    return steps;
}

Stage walking_distance(std::string name, WalkingDistance settings) {
    SettingsCheck check;
    check.range("a limit", settings.limit.value_or(0), 0, max_reach);

    Access access{.writes = {settings.field}, .whole_board = !settings.limit};
    access |= (settings.from.access() | settings.over.access()).further(settings.limit.value_or(0));

    auto work = [plan = std::move(settings)](Board& board, std::uint64_t, const Job& job) {
        const Mask sources = plan.from.evaluate(board, job);
        const Mask over = plan.over.evaluate(board, job);
        const std::uint32_t limit =
            plan.limit ? static_cast<std::uint32_t>(*plan.limit) : unreached;
        const float beyond = plan.limit ? static_cast<float>(limit + 1) : 65535.0F;
        return write_step_counts(sources, over, limit, plan.unreached.value_or(beyond),
                                 board[plan.field], job);
    };
    return check.applied_to({std::move(name), std::move(access), std::move(work)});
}

}  // namespace tileloom::rules
