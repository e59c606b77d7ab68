#include "ldtk/chance.hpp"

#include <array>

#include "bit_plane.hpp"

namespace tileloom::dressing::ldtk {
namespace {

// The header defines its table, which must not clash with that of a game that links libnoise.
#include <vectortable.h>

/// The editor's noise repeats after so many lattice points.
constexpr std::int64_t lattice_period = 50;

/// Where a coordinate lies between two lines of the lattice.
struct Between {
    Between(double position, std::uint32_t key_step) {
        line = static_cast<std::int64_t>(position);
        if (static_cast<double>(line) > position) --line;
        std::int64_t place = line % lattice_period;
        if (place < 0) place += lattice_period;
        keys[0] = static_cast<std::uint32_t>(place) * key_step;
        keys[1] = place + 1 == lattice_period ? 0 : keys[0] + key_step;
    }

    std::int64_t line = 0;
    std::array<std::uint32_t, 2> keys{};
};

Vec2 gradient_at(std::uint32_t key) {
    const double* vector = &noise::g_randomVectors[std::size_t{(key ^ key >> 8) & 255} * 4];
    return Vec2{vector[0], vector[1]} * 2.12;
}

double ease(double t) {
    const double square = t * t;
    return square * t * (6 * square - 15 * t + 10);
}

double mix(double a, double b, double t) {
    return a + t * (b - a);
}

/// Adds one octave to `sums`, at those columns of a row, which run from left to right.
void add_octave(std::uint32_t seed, double weight, std::span<const double> columns, double y,
                std::span<double> sums) {
    const Between rows(y, 31337);
    const double below_top = y - static_cast<double>(rows.line);
    const double below_bottom = y - static_cast<double>(rows.line + 1);
    const double eased_y = ease(below_top);
    // Neighbours mostly share a square of the lattice, and with it these gradients.
    for (std::size_t i = 0; i < columns.size();) {
        const Between sides(columns[i], 1619);
        const auto corner = [&](std::size_t side, std::size_t row) {
            const Vec2 gradient = gradient_at(seed * 1013 + sides.keys[side] + rows.keys[row]);
            return Vec2{gradient.x, gradient.y * (row == 0 ? below_top : below_bottom)};
        };
        const std::array corners{corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)};
        const auto left = static_cast<double>(sides.line);
        for (; i < columns.size() && columns[i] < left + 1; ++i) {
            const Vec2 from_left{columns[i] - left, 1};
            const Vec2 from_right{columns[i] - (left + 1), 1};
            const double eased_x = ease(from_left.x);
            const double top =
                mix(dot(corners[0], from_left), dot(corners[1], from_right), eased_x);
            const double bottom =
                mix(dot(corners[2], from_left), dot(corners[3], from_right), eased_x);
            sums[i] += mix(top, bottom, eased_y) * weight;
        }
    }
}

}  // namespace

std::uint64_t where_noise_allows(const Perlin& perlin, std::uint32_t layer_seed, Point first,
                                 std::uint64_t cells) {
    // NOLINTBEGIN(cppcoreguidelines-pro-type-member-init): only `count` of each are used.
    std::array<double, BitPlane::word_cells> columns;
    std::array<double, BitPlane::word_cells> sums;
    // NOLINTEND(cppcoreguidelines-pro-type-member-init)
    std::size_t count = 0;
    for_each_bit(cells, [&](int bit) {
        columns[count] = (first.x + bit) * perlin.scale;
        sums[count++] = 0;
    });
    double y = first.y * perlin.scale;
    double weight = 1;
    for (std::int32_t octave = 0; octave < perlin.octaves; ++octave) {
        add_octave(layer_seed + perlin.seed + octave, weight, {columns.data(), count}, y, sums);
        for (std::size_t i = 0; i < count; ++i) columns[i] *= 2;
        y *= 2;
        weight /= 2;
    }
    std::uint64_t allowed = 0;
    count = 0;
    for_each_bit(cells, [&](int bit) { allowed |= std::uint64_t{sums[count++] >= 0} << bit; });
    return allowed;
}

}  // namespace tileloom::dressing::ldtk
