#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <tileloom/core/geometry.hpp>

// The inner loops of noise, compiled for several instruction sets. All give the same bits.
namespace tileloom::rules::filtering {

inline constexpr std::size_t max_lanes = 16;

/// One coordinate of the lattice of triangles, as a function of the cell. It is in fixed point with
/// 32 bits of fraction, and wraps. So it is exact, and as fine far from the origin as near it.
struct LatticeAxis {
    /// Whole coordinates are kept multiplied by `factor`, which is the first step of their hash.
    LatticeAxis(Vec2 per_cell, std::uint32_t hash_factor);

    std::int64_t across;  ///< From one cell to the next.
    std::int64_t down;
    std::uint32_t factor;
    /// The two halves of `across` times each lane's number.
    std::array<std::uint32_t, max_lanes> lane_wholes{};
    std::array<std::uint32_t, max_lanes> lane_fractions{};
};

struct Octave {
    LatticeAxis u;
    LatticeAxis v;
    float strength;
};

/// From 0 to 1. The sum of the octaves is eased into that range, and is cut off beyond -1 and 1.
void fill_simplex(std::span<const Octave> octaves, std::uint64_t seed, Rect block, float* out);
float simplex_at(std::span<const Octave> octaves, std::uint64_t seed, Point cell, Vec2 shift);

/// Multiples of 2^-24 from 0 up to 1.
void fill_random(std::uint64_t seed, Rect block, float* out);
float random_at(std::uint64_t seed, Point cell);

}  // namespace tileloom::rules::filtering
