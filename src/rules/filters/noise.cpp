#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include <tileloom/core/portable_math.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/rules/filters.hpp>

#include "filters/nodes.hpp"
#include "filters/noise_lanes.hpp"

namespace tileloom::rules {

using namespace filtering;

LatticeAxis::LatticeAxis(Vec2 per_cell, std::uint32_t hash_factor)
    : across(static_cast<std::int64_t>(per_cell.x * 0x1p32)),
      down(static_cast<std::int64_t>(per_cell.y * 0x1p32)),
      factor(hash_factor) {
    for (std::size_t lane = 0; lane < max_lanes; ++lane) {
        const std::uint64_t offset = static_cast<std::uint64_t>(across) * lane;
        lane_wholes[lane] = static_cast<std::uint32_t>(offset >> 32) * factor;
        lane_fractions[lane] = static_cast<std::uint32_t>(offset);
    }
}

namespace {

/// Gives the sum a standard deviation of about 0.35. More would flatten peaks against 0 and 1, and
/// less would leave the ends of the range unused.
constexpr double noise_contrast = 3.5;

std::vector<Octave> plan_octaves(const Noise& settings) {
    // Octaves are independent, so their variances add up.
    double power = 0;
    for (std::int32_t k = 0; k < settings.octaves; ++k)
        power += portable::pow(settings.gain, 2 * k);
    double strength = noise_contrast / std::sqrt(power);
    // The usual size of simplex noise: a triangle's height is the scale over the root of two.
    double frequency = std::numbers::sqrt2 / std::clamp(settings.scale, 0x1p-10, 0x1p28);

    std::vector<Octave> octaves;
    octaves.reserve(settings.octaves);
    Random turns(settings.salt);
    for (std::int32_t k = 0; k < settings.octaves; ++k) {
        // At multiples of 30 degrees, rows of triangles would line up with rows of cells.
        const double sector = 30.0 * turns.below(12);
        const double degrees = sector + 7 + 16 * turns.share();
        octaves.push_back({{portable::direction(degrees) * frequency, 0x9e37'79b1},
                           {portable::direction(degrees + 60) * frequency, 0x85eb'ca6b},
                           static_cast<float>(strength)});
        strength *= settings.gain;
        frequency *= 2;
    }
    return octaves;
}

class SimplexNoise final : public Evaluator<float> {
public:
    explicit SimplexNoise(const Noise& settings)
        : Evaluator({}), octaves_(plan_octaves(settings)), salt_(settings.salt) {}

    float at(const Board& board, Place place) const override {
        return simplex_at(octaves_, derive_seed(board.seed(), salt_), place.cell, place.shift);
    }
    void fill(const Board& board, Rect block, std::span<float> out) const override {
        fill_simplex(octaves_, derive_seed(board.seed(), salt_), block, out.data());
    }

private:
    std::vector<Octave> octaves_;
    std::uint64_t salt_;
};

class WhiteNoise final : public Evaluator<float> {
public:
    explicit WhiteNoise(std::uint64_t salt) : Evaluator({}), salt_(salt) {}

    float at(const Board& board, Place place) const override {
        return random_at(derive_seed(board.seed(), salt_), place.cell);
    }
    void fill(const Board& board, Rect block, std::span<float> out) const override {
        fill_random(derive_seed(board.seed(), salt_), block, out.data());
    }

private:
    std::uint64_t salt_;
};

}  // namespace

Filter noise(const Noise& settings) {
    if (!std::isfinite(settings.scale) || settings.scale <= 0)
        return refusal<float>("the scale of noise must be above 0");
    if (settings.octaves < 1 || settings.octaves > 16)
        return refusal<float>("noise has 1 to 16 octaves, not " + std::to_string(settings.octaves));
    if (std::isnan(settings.gain) || settings.gain < 0 || settings.gain > 1000)
        return refusal<float>("the gain of noise must be from 0 to 1000");
    return make_node<SimplexNoise>(settings);
}

Filter random(std::uint64_t salt) {
    return make_node<WhiteNoise>(salt);
}

}  // namespace tileloom::rules
