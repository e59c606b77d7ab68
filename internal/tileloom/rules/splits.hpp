#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tileloom/core/job.hpp>
#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/raster.hpp>

// Compares the regions of a mask before and after a change. Masks that are passed together have
// the same area. Once the job is stopped, the answers mean nothing.
namespace tileloom::rules {

inline constexpr std::uint32_t no_region = UINT32_MAX;

/// For each cell, the number of its region, or `no_region`. Cells may lie outside the mask.
std::vector<std::uint32_t> regions_at(const Mask& mask, std::span<const Point> cells,
                                      const Job& job);

/// The bits of `ring` are 1 2 4 above, 8 and 16 beside, and 32 64 128 below, from left to right.
bool is_safe_to_remove(std::uint8_t ring, LocalTest test);
/// Whether the cell can leave the region, judging only by its eight neighbours.
bool can_remove_without_split(const Mask& region, Point cell, LocalTest test);

struct Split {
    Point one;
    Point other;
};

/// Two cells of `after` that `before` joined, and that `ways` does not. `ways` includes `after`.
std::optional<Split> find_split(const Mask& before, const Mask& after, const Mask& ways,
                                const Job& job);

/// Restores cells of `before` to `after`, along short routes, until no region is split.
void mend_splits(const Mask& before, Mask& after, const Job& job);

}  // namespace tileloom::rules
