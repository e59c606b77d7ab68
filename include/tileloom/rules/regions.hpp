#pragma once

#include <cstdint>
#include <span>

#include <tileloom/core/job.hpp>
#include <tileloom/rules/raster.hpp>

// Questions about cells that are joined by their sides. Masks that are passed together have the
// same area. Once the job is stopped, the answers mean nothing.
namespace tileloom::rules {

inline constexpr std::uint32_t unreached = UINT32_MAX;

/// How many separate groups the cells of `mask` form.
std::size_t count_regions(const Mask& mask, const Job& job = {});

/// Whether all of `cells` lie in one region of `mask`. False if any lies in none; true if empty.
bool in_one_region(const Mask& mask, std::span<const Point> cells, const Job& job = {});

/// The cells of the regions of `over` that hold, or touch by a side, a cell of `sources`.
Mask reachable_from(const Mask& sources, const Mask& over, const Job& job = {});

/// The fewest steps to each cell of `over` from any of `sources`, which need not be in `over`.
/// Sources are 0, and cells more than `limit` steps away are `unreached`. It uses several threads
/// only with a limit.
Raster<std::uint32_t> steps_from(const Mask& sources, const Mask& over,
                                 std::uint32_t limit = unreached, const Job& job = {});

}  // namespace tileloom::rules
