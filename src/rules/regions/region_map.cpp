#include "regions/region_map.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include <tileloom/core/disjoint_sets.hpp>
#include <tileloom/rules/regions.hpp>

#include "regions/cell_bits.hpp"

namespace tileloom::rules {
namespace {

using RunRow = std::span<const RegionMap::Run>;

void append_runs(std::span<const std::uint8_t> row, std::vector<RegionMap::Run>& runs) {
    const auto width = static_cast<std::uint32_t>(row.size());
    bool inside = false;
    for (std::uint32_t x = 0; x < width; x += 64) {
        const std::uint64_t bits = cells_as_bits(row.subspan(x, std::min(64U, width - x)));
        std::uint64_t edges = bits ^ (bits << 1 | (inside ? 1U : 0U));
        for (; edges != 0; edges &= edges - 1) {
            const std::uint32_t edge = x + static_cast<std::uint32_t>(std::countr_zero(edges));
            if (inside) {
                runs.back().end = edge;
            } else {
                runs.push_back({edge, width, static_cast<std::uint32_t>(runs.size())});
            }
            inside = !inside;
        }
    }
}

/// Calls `visit` with the regions of each two runs that share a column.
template <typename Visit>
void for_each_overlap(RunRow above, RunRow below, Visit visit) {
    auto a = above.begin();
    auto b = below.begin();
    while (a != above.end() && b != below.end()) {
        if (a->begin < b->end && b->begin < a->end) visit(a->region, b->region);
        const bool above_ends_first = a->end < b->end;
        a += above_ends_first ? 1 : 0;
        b += above_ends_first ? 0 : 1;
    }
}

bool run_meets(const Mask& cells, std::int32_t y, RegionMap::Run run, bool by_sides) {
    const auto any_in = [&](std::int32_t row, std::uint32_t begin, std::uint32_t end) {
        return cells.area().contains({cells.area().x, row}) &&
               std::memchr(&cells.row(row)[begin], 1, end - begin) != nullptr;
    };
    if (!by_sides) return any_in(y, run.begin, run.end);
    const auto width = static_cast<std::uint32_t>(cells.area().width);
    return any_in(y, std::max(run.begin, 1U) - 1, std::min(run.end + 1, width)) ||
           any_in(y - 1, run.begin, run.end) || any_in(y + 1, run.begin, run.end);
}

}  // namespace

RunRow RegionMap::Band::row(std::int32_t y) const {
    if (runs.empty()) return {};
    const auto index = static_cast<std::size_t>(y - top);
    return {runs.data() + row_starts[index], runs.data() + row_starts[index + 1]};
}

void RegionMap::Band::label(const Mask& mask) {
    row_starts = {0};
    for (std::int32_t y = top; y < bottom; ++y) {
        append_runs(mask.row(y), runs);
        row_starts.push_back(static_cast<std::uint32_t>(runs.size()));
    }
    DisjointSets sets(runs.size());
    for (std::int32_t y = top + 1; y < bottom; ++y) {
        for_each_overlap(row(y - 1), row(y),
                         [&](std::uint32_t a, std::uint32_t b) { sets.unite(a, b); });
    }
    const auto numbers = std::move(sets).numbered();
    for (Run& run : runs) run.region = numbers.of_member[run.region];
    count = numbers.count;
}

RegionMap::RegionMap(const Mask& mask, const Job& job) : area_(mask.area()) {
    if (area_.empty()) return;
    for (std::int32_t done = 0; done < area_.height; done += band_rows) {
        const std::int32_t top = area_.y + done;
        bands_.push_back({.top = top, .bottom = top + std::min(band_rows, area_.height - done)});
    }
    job.for_each(bands_.size(), [&](std::size_t band) { bands_[band].label(mask); });
    join_bands(job);
    if (job.stop.stop_requested()) {
        for (Band& band : bands_) band.runs.clear();
        count_ = 0;
    }
}

void RegionMap::join_bands(const Job& job) {
    std::vector<std::uint32_t> firsts(bands_.size() + 1);
    for (std::size_t band = 0; band < bands_.size(); ++band)
        firsts[band + 1] = firsts[band] + bands_[band].count;

    DisjointSets sets(firsts.back());
    for (std::size_t band = 1; band < bands_.size(); ++band) {
        const std::int32_t y = bands_[band].top;
        for_each_overlap(row(y - 1), row(y), [&](std::uint32_t above, std::uint32_t below) {
            sets.unite(firsts[band - 1] + above, firsts[band] + below);
        });
    }
    const auto numbers = std::move(sets).numbered();
    job.for_each(bands_.size(), [&](std::size_t band) {
        for (Run& run : bands_[band].runs)
            run.region = numbers.of_member[firsts[band] + run.region];
    });
    count_ = numbers.count;
}

RunRow RegionMap::row(std::int32_t y) const {
    return bands_[static_cast<std::size_t>((y - area_.y) / band_rows)].row(y);
}

std::uint32_t RegionMap::at(Point cell) const {
    if (!area_.contains(cell)) return none;
    const auto x = static_cast<std::uint32_t>(cell.x - area_.x);
    const RunRow runs = row(cell.y);
    const auto run =
        std::ranges::partition_point(runs, [&](const Run& other) { return other.end <= x; });
    return run != runs.end() && run->begin <= x ? run->region : none;
}

std::vector<std::uint32_t> RegionMap::sizes() const {
    std::vector<std::uint32_t> cells(count_);
    for (const Band& band : bands_) {
        for (const Run& run : band.runs) cells[run.region] += run.end - run.begin;
    }
    return cells;
}

std::vector<std::uint8_t> RegionMap::meeting(const Mask& cells, bool by_sides,
                                             const Job& job) const {
    std::vector<std::vector<std::uint32_t>> found(bands_.size());
    job.for_each(bands_.size(), [&](std::size_t band) {
        std::vector<std::uint32_t> regions;
        for (std::int32_t y = bands_[band].top; y < bands_[band].bottom; ++y) {
            for (const Run& run : row(y)) {
                if (!regions.empty() && regions.back() == run.region) continue;
                if (run_meets(cells, y, run, by_sides)) regions.push_back(run.region);
            }
        }
        found[band] = std::move(regions);
    });
    std::vector<std::uint8_t> meets(count_);
    for (const auto& regions : found) {
        for (const std::uint32_t region : regions) meets[region] = 1;
    }
    return meets;
}

void RegionMap::paint(std::span<const std::uint8_t> chosen, std::uint8_t value, Mask& out,
                      const Job& job) const {
    job.for_each(bands_.size(), [&](std::size_t band) {
        for (std::int32_t y = bands_[band].top; y < bands_[band].bottom; ++y) {
            std::uint8_t* cells = out.row(y).data();
            for (const Run& run : row(y)) {
                if (chosen[run.region] != 0) std::fill(cells + run.begin, cells + run.end, value);
            }
        }
    });
}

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

}  // namespace tileloom::rules
