#pragma once

#include <cstdint>

#include <tileloom/core/job.hpp>
#include <tileloom/rules/raster.hpp>

namespace tileloom::rules {

/// `steps_from`, into a raster of `float`, with `beyond` for unreached cells.
/// Returns how many were reached.
template <typename T>
std::uint64_t write_step_counts(const Mask& sources, const Mask& over, std::uint32_t limit,
                                T beyond, Raster<T>& out, const Job& job);

}  // namespace tileloom::rules
