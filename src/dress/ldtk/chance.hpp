#pragma once

#include <cstdint>

#include <tileloom/dress/ldtk/auto_layer.hpp>

namespace tileloom::dressing::ldtk {

/// LDtk's random number for a cell, from 0 to under `count`.
inline std::uint32_t roll(std::uint32_t seed, Point cell, std::uint32_t count) {
    auto hash = static_cast<std::int32_t>(seed + static_cast<std::uint32_t>(cell.x) * 374761393U +
                                          static_cast<std::uint32_t>(cell.y) * 668265263U);
    // The editor runs as JavaScript, which rounds this product to a double.
    hash = static_cast<std::int32_t>(
        static_cast<std::int64_t>(static_cast<double>(hash ^ hash >> 13) * 1274126177.0));
    return static_cast<std::uint32_t>(hash ^ hash >> 16) % count;
}

/// Those of `cells`, which are the bits of a row from `first` on, where the noise is at least 0.
std::uint64_t where_noise_allows(const Perlin& perlin, std::uint32_t layer_seed, Point first,
                                 std::uint64_t cells);

}  // namespace tileloom::dressing::ldtk
