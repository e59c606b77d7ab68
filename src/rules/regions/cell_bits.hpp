#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

// Converts between up to 64 cells of a mask and one bit for each, with the first cell lowest.
namespace tileloom::rules {

inline std::uint64_t cells_as_bits(std::span<const std::uint8_t> cells) {
    // The product has the low bit of each byte in its top byte.
    constexpr std::uint64_t gather =
        std::endian::native == std::endian::little ? 0x0102040810204080 : 0x8040201008040201;
    std::uint64_t bits = 0;
    std::size_t x = 0;
    for (; x + 8 <= cells.size(); x += 8) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, &cells[x], sizeof eight);
        bits |= (eight * gather >> 56) << x;
    }
    for (; x < cells.size(); ++x) bits |= std::uint64_t{cells[x]} << x;
    return bits;
}

inline void bits_as_cells(std::uint64_t bits, std::span<std::uint8_t> cells) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    constexpr std::uint64_t own_bits =
        std::endian::native == std::endian::little ? 0x8040201008040201 : 0x0102040810204080;
    std::size_t x = 0;
    for (; x + 8 <= cells.size(); x += 8) {
        // Each byte keeps its own bit of the eight, and the sum carries that to the byte's top.
        const std::uint64_t eight =
            ((((bits >> x & 0xff) * ones) & own_bits) + 0x7f * ones) >> 7 & ones;
        std::memcpy(&cells[x], &eight, sizeof eight);
    }
    for (; x < cells.size(); ++x) cells[x] = static_cast<std::uint8_t>(bits >> x & 1);
}

}  // namespace tileloom::rules
