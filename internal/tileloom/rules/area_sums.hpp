#pragma once

#include <cstddef>
#include <cstdint>

#include <tileloom/core/grid.hpp>
#include <tileloom/rules/raster.hpp>

namespace tileloom::rules {

/// Counts the cells of a mask in any rectangle in constant time: a summed-area table.
class AreaSums {
public:
    explicit AreaSums(const Mask& mask)
        : origin_(mask.area().origin()), sums_({mask.area().width + 1, mask.area().height + 1}) {
        for (std::int32_t y = 0; y < mask.area().height; ++y) {
            const auto cells = mask.row(origin_.y + y);
            const auto above = sums_.row(y);
            const auto row = sums_.row(y + 1);
            std::uint32_t in_row = 0;
            for (std::size_t x = 0; x < cells.size(); ++x) {
                in_row += cells[x];
                row[x + 1] = above[x + 1] + in_row;
            }
        }
    }

    /// `area` must lie within the mask.
    std::uint32_t count_in(Rect area) const {
        const Point low = area.origin() - origin_;
        const Point high = low + Point{area.width, area.height};
        return sums_[high] - sums_[{low.x, high.y}] - sums_[{high.x, low.y}] + sums_[low];
    }

    bool covers(Rect area) const { return count_in(area) == area.size().area(); }

private:
    Point origin_;
    Grid<std::uint32_t> sums_;
};

}  // namespace tileloom::rules
