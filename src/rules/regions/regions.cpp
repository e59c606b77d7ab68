#include <tileloom/rules/regions.hpp>

#include <algorithm>

#include "regions/region_map.hpp"
#include "regions/step_counts.hpp"

namespace tileloom::rules {

std::size_t count_regions(const Mask& mask, const Job& job) {
    return RegionMap(mask, job).count();
}

bool in_one_region(const Mask& mask, std::span<const Point> cells, const Job& job) {
    if (cells.empty()) return true;
    const RegionMap regions(mask, job);
    const std::uint32_t first = regions.at(cells.front());
    return first != RegionMap::none &&
           std::ranges::all_of(cells, [&](Point cell) { return regions.at(cell) == first; });
}

Mask reachable_from(const Mask& sources, const Mask& over, const Job& job) {
    const RegionMap regions(over, job);
    Mask reached(over.area());
    regions.paint(regions.meeting(sources, true, job), 1, reached, job);
    return reached;
}

Raster<std::uint32_t> steps_from(const Mask& sources, const Mask& over, std::uint32_t limit,
                                 const Job& job) {
    Raster<std::uint32_t> steps(over.area());
    write_step_counts(sources, over, limit, unreached, steps, job);
    return steps;
}

}  // namespace tileloom::rules
