#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tileloom/core/job.hpp>
#include <tileloom/rules/raster.hpp>

namespace tileloom::rules {

/// The regions of a mask, held as runs of cells and numbered in the reading order of their first
/// cells. A stopped job leaves no regions.
class RegionMap {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Run {
        std::uint32_t begin = 0;  ///< Counted from the area's left edge.
        std::uint32_t end = 0;
        std::uint32_t region = 0;
    };

    RegionMap(const Mask& mask, const Job& job);

    std::uint32_t count() const { return count_; }
    std::span<const Run> row(std::int32_t y) const;
    /// The cell's region, or `none`. The cell may lie outside the mask.
    std::uint32_t at(Point cell) const;
    /// Each region's size, in cells.
    std::vector<std::uint32_t> sizes() const;
    /// For each region, whether it holds one of `cells` or, with `by_sides`, touches one.
    std::vector<std::uint8_t> meeting(const Mask& cells, bool by_sides, const Job& job) const;
    /// Sets the cells of the chosen regions to `value`.
    void paint(std::span<const std::uint8_t> chosen, std::uint8_t value, Mask& out,
               const Job& job) const;

private:
    static constexpr std::int32_t band_rows = 64;

    struct Band {
        std::int32_t top = 0;
        std::int32_t bottom = 0;
        std::vector<Run> runs;
        std::vector<std::uint32_t> row_starts;  ///< With one more for the end.
        std::uint32_t count = 0;                ///< The band's regions, before bands are joined.

        std::span<const Run> row(std::int32_t y) const;
        void label(const Mask& mask);
    };

    void join_bands(const Job& job);

    Rect area_;
    std::vector<Band> bands_;
    std::uint32_t count_ = 0;
};

}  // namespace tileloom::rules
