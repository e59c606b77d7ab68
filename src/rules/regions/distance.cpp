#include <tileloom/rules/distance.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#include <tileloom/rules/regions.hpp>

#include "board/bands.hpp"
#include "board/settings_check.hpp"

// Straight distances follow Meijster, Roerdink and Hesselink (2000): first along each column, and
// then the lower envelope of parabolas along each row. All but the final root is in integers.
namespace tileloom::rules {
namespace {

/// For each cell of `band`, the rows to the nearest source in its column, or `limit` + 1.
Raster<std::int16_t> column_gaps(const Mask& sources, Rect band, std::int32_t limit) {
    const auto far = static_cast<std::int16_t>(limit + 1);
    const auto width = static_cast<std::size_t>(band.width);
    const Rect window =
        intersection({band.x, band.y - limit, band.width, band.height + 2 * limit}, sources.area());
    Raster<std::int16_t> gaps(band);
    std::ranges::fill(gaps.cells(), far);
    const auto scan = [&](std::int32_t first, std::int32_t last, std::int32_t direction) {
        std::vector<std::int16_t> since(width, far);
        for (std::int32_t y = first; y != last + direction; y += direction) {
            const std::uint8_t* source = sources.row(y).data();
            for (std::size_t x = 0; x < width; ++x) {
                const auto further = std::min(static_cast<std::int16_t>(since[x] + 1), far);
                since[x] = source[x] != 0 ? std::int16_t{0} : further;
            }
            if (!band.contains({band.x, y})) continue;
            std::int16_t* gap = gaps.row(y).data();
            for (std::size_t x = 0; x < width; ++x) gap[x] = std::min(gap[x], since[x]);
        }
    };
    scan(window.y, band.y + band.height - 1, 1);
    scan(window.y + window.height - 1, band.y, -1);
    return gaps;
}

/// A column whose source is the nearest for the cells of a row from `first` on.
struct NearestColumn {
    std::int64_t x = 0;
    std::int64_t gap = 0;
    std::int64_t first = 0;

    std::int64_t squared_distance(std::int64_t from) const {
        return (from - x) * (from - x) + gap * gap;
    }
};

void find_nearest_columns(std::span<const std::int16_t> gaps, std::int32_t limit,
                          std::vector<NearestColumn>& nearest) {
    nearest.clear();
    const std::int64_t width = std::ssize(gaps);
    for (std::int64_t x = 0; x < width; ++x) {
        if (gaps[x] > limit) continue;
        // A source between two others is the nearest only to itself.
        if (gaps[x] == 0 && x > 0 && x + 1 < width && (gaps[x - 1] | gaps[x + 1]) == 0) continue;
        NearestColumn column{x, gaps[x]};
        while (!nearest.empty()) {
            const NearestColumn& last = nearest.back();
            if (last.squared_distance(last.first) <= column.squared_distance(last.first)) {
                column.first =
                    (column.squared_distance(0) - last.squared_distance(0)) / (2 * (x - last.x)) +
                    1;
                break;
            }
            nearest.pop_back();
        }
        if (column.first < width) nearest.push_back(column);
    }
}

/// Returns how many cells are within the limit.
std::uint64_t write_straight_row(std::span<const std::int16_t> gaps,
                                 std::span<const NearestColumn> nearest, std::int64_t limit,
                                 float beyond, std::span<float> out) {
    std::uint32_t reached = 0;
    for (std::size_t x = 0; x < out.size(); ++x) {
        out[x] = gaps[x] == 0 ? 0.0F : beyond;
        reached += gaps[x] == 0 ? 1 : 0;
    }
    for (std::size_t index = 0; index < nearest.size(); ++index) {
        const NearestColumn& column = nearest[index];
        const std::int64_t next =
            index + 1 < nearest.size() ? nearest[index + 1].first : std::ssize(out);
        const std::int64_t end = std::min(next, column.x + limit + 1);
        for (std::int64_t x = std::max(column.first, column.x - limit); x < end; ++x) {
            const std::int64_t square = column.squared_distance(x);
            if (gaps[x] == 0 || square > limit * limit) continue;
            out[x] = std::sqrt(static_cast<float>(square));
            ++reached;
        }
    }
    return reached;
}

/// Up to this limit it is quicker to try every column, many cells at a time.
constexpr std::int32_t short_limit = 32;

std::uint64_t write_short_distances(const Raster<std::int16_t>& gaps, std::int32_t limit,
                                    float beyond, Raster<float>& out) {
    const auto too_far = static_cast<std::int16_t>(limit * limit + 1);
    std::vector<float> roots(static_cast<std::size_t>(too_far) + 1, beyond);
    for (std::int32_t square = 0; square < too_far; ++square)
        roots[square] = std::sqrt(static_cast<float>(square));

    const std::int32_t width = gaps.area().width;
    std::vector<std::int16_t> padded(static_cast<std::size_t>(width + 2 * limit), too_far);
    std::vector<std::int16_t> least(static_cast<std::size_t>(width));
    std::int16_t* squares = padded.data() + limit;
    std::uint64_t reached = 0;
    for (std::int32_t y = gaps.area().y; y < gaps.area().bottom(); ++y) {
        std::ranges::transform(gaps.row(y), squares, [](std::int16_t gap) {
            return static_cast<std::int16_t>(gap * gap);
        });
        std::ranges::fill(least, too_far);
        for (std::int32_t across = 0; across <= limit; ++across) {
            for (std::int32_t x = 0; x < width; ++x) {
                const std::int16_t nearer = std::min(squares[x - across], squares[x + across]);
                least[x] = std::min(least[x], static_cast<std::int16_t>(nearer + across * across));
            }
        }
        std::ranges::transform(least, out.row(y).begin(),
                               [&](std::int16_t square) { return roots[square]; });
        reached += width - std::ranges::count(least, too_far);
    }
    return reached;
}

std::uint64_t write_straight_distances(const Mask& sources, std::int32_t limit, float beyond,
                                       Raster<float>& out, const Job& job) {
    return for_each_band(sources.area(), std::max(64, limit), job, [&](Rect band) {
        const Raster<std::int16_t> gaps = column_gaps(sources, band, limit);
        if (limit <= short_limit) return write_short_distances(gaps, limit, beyond, out);
        std::vector<NearestColumn> nearest;
        std::uint64_t reached = 0;
        for (std::int32_t y = band.y; y < band.bottom(); ++y) {
            find_nearest_columns(gaps.row(y), limit, nearest);
            reached += write_straight_row(gaps.row(y), nearest, limit, beyond, out.row(y));
        }
        return reached;
    });
}

}  // namespace

Stage straight_distance(std::string name, StraightDistance settings) {
    SettingsCheck check;
    check.range("a limit", settings.limit, 0, max_reach);

    Access access{.writes = {settings.field}};
    access |= settings.from.access().further(settings.limit);

    auto work = [plan = std::move(settings)](Board& board, std::uint64_t, const Job& job) {
        const float beyond = plan.unreached.value_or(static_cast<float>(plan.limit + 1));
        return write_straight_distances(plan.from.evaluate(board, job), plan.limit, beyond,
                                        board[plan.field], job);
    };
    return check.applied_to({std::move(name), std::move(access), std::move(work)});
}

}  // namespace tileloom::rules
