#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

// Functions of a float with no branch, table or library call, so that loops over them become
// vector instructions and every platform gives the same bits. Each is right to about six digits.
namespace tileloom::rules::filtering {

inline float lesser(float a, float b) {
    return b < a ? b : a;
}

inline float greater(float a, float b) {
    return a < b ? b : a;
}

inline float saturated(float value) {
    return lesser(greater(value, 0), 1);
}

/// The nearest whole number: adding a large enough one pushes the fraction out.
template <typename Number>
Number nearest_whole(Number value) {
    constexpr Number large = 1 / std::numeric_limits<Number>::epsilon();
    const Number size = std::fabs(value);
    const Number rounded = (size + large) - large;
    return std::copysign(size < large ? rounded : size, value);
}

inline float whole_below(float value) {
    const float nearest = nearest_whole(value);
    return nearest - (nearest > value ? 1.0f : 0.0f);
}

/// Exact at multiples of 90, up to 2^24 degrees.
inline float sine_of_degrees(float degrees) {
    const float angle = degrees - 360 * nearest_whole(degrees / 360);
    const float size = lesser(std::fabs(angle), 270);
    const float acute = lesser(size, 180 - size);
    const float x = acute * (std::numbers::pi_v<float> / 180);
    const float xx = x * x;
    float series = 1 - xx * (1.0f / (10 * 11));
    series = 1 - xx * (1.0f / (8 * 9)) * series;
    series = 1 - xx * (1.0f / (6 * 7)) * series;
    series = 1 - xx * (1.0f / (4 * 5)) * series;
    series = 1 - xx * (1.0f / (2 * 3)) * series;
    const float sine = lesser(x * series, 1);
    return (acute == 90 ? 1 : sine) * std::copysign(1.0f, angle);
}

/// x + ratio x / 3 + ratio^2 x / 5 + ...: artanh for a ratio of x^2, and arctan for -x^2.
inline float odd_series(float x, float ratio) {
    float sum = 1.0f / 9 + ratio * (1.0f / 11 + ratio * (1.0f / 13 + ratio * (1.0f / 15)));
    sum = 1.0f / 3 + ratio * (1.0f / 5 + ratio * (1.0f / 7 + ratio * sum));
    return x + x * ratio * sum;
}

/// The angle of a slope of 0 or more. Measuring from the nearest of 0, 45 and 90 shortens the
/// series.
inline float degrees_of_slope(float slope) {
    const bool gentle = slope < std::numbers::sqrt2_v<float> - 1;
    const bool steep = slope > std::numbers::sqrt2_v<float> + 1;
    const float rise = gentle ? slope : slope - 1;
    const float run = gentle ? 1 : slope + 1;
    const float x = (steep ? -1 : rise) / (steep ? slope : run);
    const float from = (gentle ? 0.0f : 45.0f) + (steep ? 45.0f : 0.0f);
    return from + odd_series(x, -x * x) * (180 / std::numbers::pi_v<float>);
}

/// For a value of 0 or more.
inline float binary_log(float value) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const bool tiny = value < std::numeric_limits<float>::min();
    const auto bits = std::bit_cast<std::int32_t>(std::fabs(value * (tiny ? 0x1p24f : 1)));
    // Take out powers of two, until the rest lies between the square roots of a half and of two.
    const std::int32_t doublings =
        (bits - std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2)) >> 23;
    const auto rest = std::bit_cast<float>(static_cast<std::uint32_t>(bits) -
                                           (static_cast<std::uint32_t>(doublings) << 23));
    const float x = (rest - 1) / (rest + 1);
    const float log = (static_cast<float>(doublings) - (tiny ? 24.0f : 0.0f)) +
                      odd_series(x, x * x) * (2 * std::numbers::log2e_v<float>);
    const float unless_zero = value == 0 ? -infinity : log;
    return value < infinity ? unless_zero : value;
}

inline float two_to_the(float exponent) {
    const float limited = lesser(greater(exponent, -160), 160);
    const float whole = nearest_whole(greater(-160, limited));  // A number, even for a NaN.
    const float x = (limited - whole) * std::numbers::ln2_v<float>;
    float series = 1.0f / 24 + x * (1.0f / 120 + x * (1.0f / 720 + x * (1.0f / 5040)));
    series = 1 + x * (1 + x * (1.0f / 2 + x * (1.0f / 6 + x * series)));
    // The power is applied in two halves, since the whole may be more than a float holds.
    const auto doublings = static_cast<std::int32_t>(whole);
    const auto power = [](std::int32_t n) { return std::bit_cast<float>((n + 127) << 23); };
    return series * power(doublings >> 1) * power(doublings - (doublings >> 1));
}

}  // namespace tileloom::rules::filtering
