#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include <tileloom/core/geometry.hpp>
#include <tileloom/core/job.hpp>

// Cutting a board into bands of whole rows.
namespace tileloom::rules {

/// `area` must not be empty.
constexpr std::size_t count_bands(Rect area, std::int32_t rows) {
    return static_cast<std::size_t>((area.height - 1) / rows) + 1;
}

constexpr Rect band_of(Rect area, std::int32_t rows, std::size_t index) {
    const std::int32_t top = area.y + static_cast<std::int32_t>(index) * rows;
    return intersection({area.x, top, area.width, rows}, area);
}

/// Visits the bands on the job's threads, until the job is stopped. Returns the sum of the visits.
std::uint64_t for_each_band(Rect area, std::int32_t rows, const Job& job,
                            const std::function<std::uint64_t(Rect)>& visit);

/// Visits blocks of at most `most` cells. One thread takes a whole band of them, so that no two
/// threads fault on the same fresh page.
std::uint64_t for_each_block(Rect area, Size most, const Job& job,
                             const std::function<std::uint64_t(Rect)>& visit);

}  // namespace tileloom::rules
