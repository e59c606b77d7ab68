#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <tileloom/core/random.hpp>

namespace tileloom::rules {

/// Clamps a weight: 0 if it is to be skipped, and small enough for sums to stay finite.
inline float usable_weight(float weight) {
    const float positive = weight > 0 ? weight : 0.0F;
    return positive < 1e30F ? positive : 1e30F;
}

/// Draws an index into `weights`, which must come from `usable_weight`.
inline std::optional<std::size_t> draw_by_weight(std::span<const float> weights,
                                                 std::uint64_t seed) {
    double total = 0;
    for (const float weight : weights) total += weight;
    double roll = Random(seed).share() * total;
    std::optional<std::size_t> drawn;
    for (std::size_t index = 0; index < weights.size() && roll >= 0; ++index) {
        if (weights[index] > 0) drawn = index;
        roll -= weights[index];
    }
    return drawn;
}

}  // namespace tileloom::rules
