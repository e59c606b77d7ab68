#include <tileloom/rules/splits.hpp>

#include <algorithm>
#include <array>

#include <tileloom/core/cells_in.hpp>

#include <tileloom/core/disjoint_sets.hpp>
#include "regions/region_map.hpp"

namespace tileloom::rules {
namespace {

static_assert(no_region == RegionMap::none);

/// Grows all regions at once through the cells that were lost. Where two separate regions meet,
/// restores the cells that lead back to both.
class SplitMender {
public:
    SplitMender(const Mask& before, Mask& after, const RegionMap& regions)
        : before_(before),
          after_(after),
          joined_(regions.count()),
          owners_(after.area()),
          ways_back_(after.area()) {
        const Rect area = after.area();
        for (std::int32_t y = area.y; y < area.bottom(); ++y) {
            for (const RegionMap::Run& run : regions.row(y))
                std::ranges::fill(owners_.row(y).subspan(run.begin, run.end - run.begin),
                                  run.region + 1);
        }
        for (const Point cell : CellsIn(area)) {
            if (before[cell] != 0 && after[cell] != 0) front_.push_back(cell);
        }
    }

    void run(const Job& job) {
        for (std::size_t next = 0; next < front_.size() && !job.stop.stop_requested(); ++next) {
            for (const Side side : all_sides) grow(front_[next], side);
        }
    }

private:
    void grow(Point from, Side side) {
        const Point to = from + step(side);
        if (!before_.area().contains(to) || before_[to] == 0) return;
        if (owners_[to] == 0) {
            owners_[to] = owners_[from];
            ways_back_[to] = static_cast<std::uint8_t>(opposite(side));
            front_.push_back(to);
        } else if (joined_.unite(owners_[from] - 1, owners_[to] - 1)) {
            reopen(from);
            reopen(to);
        }
    }

    void reopen(Point cell) {
        for (; after_[cell] == 0; cell = cell + step(static_cast<Side>(ways_back_[cell])))
            after_[cell] = 1;
    }

    const Mask& before_;
    Mask& after_;
    DisjointSets joined_;
    Raster<std::uint32_t> owners_;  ///< The region that came first, plus one.
    Raster<std::uint8_t> ways_back_;
    std::vector<Point> front_;
};

}  // namespace

std::vector<std::uint32_t> regions_at(const Mask& mask, std::span<const Point> cells,
                                      const Job& job) {
    const RegionMap regions(mask, job);
    std::vector<std::uint32_t> numbers(cells.size(), no_region);
    if (regions.count() > 0)
        std::ranges::transform(cells, numbers.begin(),
                               [&](Point cell) { return regions.at(cell); });
    return numbers;
}

bool can_remove_without_split(const Mask& region, Point cell, LocalTest test) {
    constexpr std::array<Point, 8> around{
        {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};
    unsigned ring = 0;
    for (unsigned bit = 0; bit < around.size(); ++bit) {
        const Point other = cell + around[bit];
        if (region.area().contains(other) && region[other] != 0) ring |= 1U << bit;
    }
    return is_safe_to_remove(static_cast<std::uint8_t>(ring), test);
}

std::optional<Split> find_split(const Mask& before, const Mask& after, const Mask& ways,
                                const Job& job) {
    const RegionMap new_regions(ways, job);
    if (new_regions.count() <= 1) return {};
    const RegionMap old_regions(before, job);
    if (old_regions.count() == 0) return {};

    struct Witness {
        Point cell;
        std::uint32_t region = no_region;
    };
    std::vector<Witness> witnesses(old_regions.count());
    const Rect area = before.area();
    for (std::int32_t y = area.y; y < area.bottom(); ++y) {
        const auto open = after.row(y);
        for (const RegionMap::Run& run : old_regions.row(y)) {
            Witness& first = witnesses[run.region];
            for (std::uint32_t x = run.begin; x < run.end; ++x) {
                if (open[x] == 0 || (x > run.begin && open[x - 1] != 0)) continue;
                const Point cell{area.x + static_cast<std::int32_t>(x), y};
                const std::uint32_t region = new_regions.at(cell);
                if (first.region == no_region) first = {cell, region};
                if (first.region != region) return Split{first.cell, cell};
            }
        }
    }
    return {};
}

void mend_splits(const Mask& before, Mask& after, const Job& job) {
    const RegionMap regions(after, job);
    if (regions.count() > 1) SplitMender(before, after, regions).run(job);
}

}  // namespace tileloom::rules
