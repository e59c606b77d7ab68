#pragma once

#include <cstddef>
#include <cstdint>

namespace tileloom::detail {

/// A bit for each of a cell's eight neighbours, in the blob order that `WangKind` shows.
struct Neighbour {
    enum Bit : std::uint8_t {
        top_left = 1,
        top = 2,
        top_right = 4,
        left = 8,
        right = 16,
        bottom_left = 32,
        bottom = 64,
        bottom_right = 128
    };
};

/// Stands for a cell that is not terrain. The value is free because a corner only counts together
/// with its sides, so `gather_neighbours` drops a top left neighbour that has none above.
inline constexpr std::uint8_t not_terrain = Neighbour::top_left;

/// Writes the `Neighbour` bits of a row of cells. `terrain` points into rows that are `stride`
/// bytes apart and have a border of one cell; a byte has all bits set for terrain, and none
/// otherwise.
void gather_neighbours(const std::uint8_t* __restrict terrain, std::ptrdiff_t stride,
                       std::ptrdiff_t width, std::uint8_t* __restrict out);

}  // namespace tileloom::detail
