#include "ldtk/planes.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <tuple>
#include <unordered_map>

namespace tileloom::formats::ldtk {
namespace {

/// The stamps so far, in buckets of one stamp's size, so that only nine can hold an overlap.
class Coverage {
public:
    explicit Coverage(std::int32_t side) : side_(side) {}

    std::size_t lowest_plane_for(const Stamp& stamp) const {
        std::size_t lowest = 0;
        for (const std::int32_t dy : {-1, 0, 1}) {
            for (const std::int32_t dx : {-1, 0, 1}) {
                const auto bucket = buckets_.find(key_of(stamp.corner, {dx, dy}));
                if (bucket != buckets_.end())
                    lowest = std::max(lowest, lowest_over(bucket->second, stamp));
            }
        }
        return lowest;
    }

    void add(const Stamp& stamp, std::size_t plane) {
        Bucket& bucket = buckets_[key_of(stamp.corner, {})];
        std::erase_if(bucket.marks, [&](const Mark& mark) { return mark.corner == stamp.corner; });
        bucket.marks.push_back({stamp.corner, stamp.cell, plane});
        if (bucket.marks.size() < most_marks) return;
        for (const Mark& mark : bucket.marks) bucket.floor = std::max(bucket.floor, mark.plane + 1);
        bucket.marks.clear();
    }

private:
    /// A fuller bucket counts as wholly covered, which costs planes but bounds the work.
    static constexpr std::size_t most_marks = 512;

    struct Mark {
        Point corner;
        Point cell;
        std::size_t plane = 0;
    };

    struct Bucket {
        std::vector<Mark> marks;
        std::size_t floor = 0;
    };

    std::uint64_t key_of(Point pixel, Point step) const {
        const auto x = static_cast<std::uint32_t>(floor_div(pixel.x, side_) + step.x);
        const auto y = static_cast<std::uint32_t>(floor_div(pixel.y, side_) + step.y);
        return std::uint64_t{y} << 32 | x;
    }

    std::size_t lowest_over(const Bucket& bucket, const Stamp& stamp) const {
        std::size_t lowest = bucket.floor;
        for (const Mark& mark : bucket.marks) {
            const Point apart = mark.corner - stamp.corner;
            if (std::abs(apart.x) >= side_ || std::abs(apart.y) >= side_) continue;
            const bool drawn_first =
                std::tie(mark.cell.y, mark.cell.x) < std::tie(stamp.cell.y, stamp.cell.x);
            lowest = std::max(lowest, mark.plane + (drawn_first ? 0 : 1));
        }
        return lowest;
    }

    std::int32_t side_;
    std::unordered_map<std::uint64_t, Bucket> buckets_;
};

}  // namespace

std::optional<std::vector<Plane>> split_into_planes(std::span<const Stamp> stamps,
                                                    std::int32_t side, Rect level) {
    std::vector<Plane> planes;
    std::map<std::tuple<std::int32_t, std::int32_t, double, bool>, std::vector<std::size_t>> alike;
    Coverage coverage(side);
    for (const Stamp& stamp : stamps) {
        const bool outside = !level.contains(stamp.cell);
        auto& fitting = alike[{stamp.offset.x, stamp.offset.y, stamp.opacity, outside}];
        auto plane = std::ranges::lower_bound(fitting, coverage.lowest_plane_for(stamp));
        if (plane == fitting.end()) {
            if (planes.size() == max_planes) return {};
            plane = fitting.insert(plane, planes.size());
            planes.push_back({stamp.offset, stamp.opacity, outside});
        }
        planes[*plane].tiles.emplace_back(stamp.cell, stamp.tile);
        coverage.add(stamp, *plane);
    }
    return planes;
}

}  // namespace tileloom::formats::ldtk
