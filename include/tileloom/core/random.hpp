#pragma once

#include <cstdint>
#include <string_view>

#include <tileloom/core/geometry.hpp>

// Integer arithmetic only, so every platform draws the same numbers.
namespace tileloom {

/// A stream of random numbers: SplitMix64 (Steele, Lea and Flood, 2014).
class Random {
public:
    constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

    constexpr std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    /// In [0, bound).
    constexpr std::uint32_t below(std::uint32_t bound) {
        return scale(static_cast<std::uint32_t>(next()), bound);
    }

    /// In [0, 1).
    constexpr double share() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    /// Maps 32 random bits to [0, bound) without dividing.
    static constexpr std::uint32_t scale(std::uint32_t bits, std::uint32_t bound) {
        return static_cast<std::uint32_t>((std::uint64_t{bits} * bound) >> 32);
    }

private:
    std::uint64_t state_;
};

/// The seed of an independent stream, so that work can be done in any order.
constexpr std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t key) {
    return Random(Random(seed).next() ^ key).next();
}

constexpr std::uint64_t derive_seed(std::uint64_t seed, Point position) {
    return derive_seed(seed, std::uint64_t{static_cast<std::uint32_t>(position.x)} << 32 |
                                 static_cast<std::uint32_t>(position.y));
}

constexpr std::uint64_t derive_seed(std::uint64_t seed, std::string_view name) {
    for (const char byte : name) seed = derive_seed(seed, static_cast<unsigned char>(byte));
    return derive_seed(seed, name.size());
}

}  // namespace tileloom
