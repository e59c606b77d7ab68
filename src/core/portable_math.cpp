#include <tileloom/core/portable_math.hpp>

#include <cmath>
#include <limits>
#include <numbers>

namespace tileloom::portable {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// x + ratio x / 3 + ratio^2 x / 5 + ...: artanh for a ratio of x^2, and arctan for -x^2.
double odd_series(double x, double ratio) {
    double sum = 0;
    for (int divisor = 23; divisor > 0; divisor -= 2) sum = sum * ratio + 1.0 / divisor;
    return x * sum;
}

/// For a slope from 0 to 1. Halving the angle twice makes the series short.
double arctan_degrees(double slope) {
    if (slope == 1) return 45;
    for (int halving = 0; halving < 2; ++halving) slope /= 1 + std::sqrt(1 + slope * slope);
    return odd_series(slope, -slope * slope) * (4 * 180 / std::numbers::pi);
}

double whole_power(double base, std::uint32_t exponent) {
    double result = 1;
    for (; exponent != 0; exponent /= 2, base *= base) {
        if (exponent % 2 == 1) result *= base;
    }
    return result;
}

}  // namespace

Vec2 direction(double degrees) {
    if (!std::isfinite(degrees)) return {not_a_number, not_a_number};
    degrees = std::fmod(degrees, 360);
    const double quarters = std::floor(degrees / 90 + 0.5);
    const double radians = (degrees - quarters * 90) * (std::numbers::pi / 180);
    Vec2 unit{1, 1};
    for (int term = 16; term > 0; term -= 2) {
        unit.x = 1 - unit.x * radians * radians / (term * (term - 1));
        unit.y = 1 - unit.y * radians * radians / (term * (term + 1));
    }
    unit.y *= radians;
    for (int turn = floor_mod(static_cast<std::int32_t>(quarters), 4); turn > 0; --turn)
        unit = {0 - unit.y, unit.x};
    return unit;
}

double degrees_of(Vec2 direction) {
    const double across = std::fabs(direction.x);
    const double down = std::fabs(direction.y);
    if (across == 0 && down == 0) return 0;
    const double acute =
        down <= across ? arctan_degrees(down / across) : 90 - arctan_degrees(across / down);
    const double angle = direction.x < 0 ? 180 - acute : acute;
    return direction.y < 0 ? -angle : angle;
}

double exp(double value) {
    if (std::isnan(value)) return value;
    if (std::fabs(value) > 800) return value > 0 ? infinity : 0;
    const double doublings = std::floor(value * std::numbers::log2e + 0.5);
    const double rest = value - doublings * std::numbers::ln2;
    double sum = 1;
    for (int term = 13; term > 0; --term) sum = 1 + sum * rest / term;
    return std::ldexp(sum, static_cast<int>(doublings));
}

double log(double value) {
    if (value == 0) return -infinity;
    if (value < 0) return not_a_number;
    if (!std::isfinite(value)) return value;
    int doublings = 0;
    double rest = std::frexp(value, &doublings);
    if (rest < std::numbers::sqrt2 / 2) {
        rest *= 2;
        --doublings;
    }
    const double x = (rest - 1) / (rest + 1);
    return 2 * odd_series(x, x * x) + doublings * std::numbers::ln2;
}

double pow(double base, double exponent) {
    const bool whole = exponent == std::floor(exponent);
    if (whole && std::fabs(exponent) <= 64) {
        const double power = whole_power(base, static_cast<std::uint32_t>(std::fabs(exponent)));
        return exponent < 0 ? 1 / power : power;
    }
    if (base < 0 && !whole) return not_a_number;
    const double size = exp(exponent * log(std::fabs(base)));
    return base < 0 && std::fmod(exponent, 2) != 0 ? -size : size;
}

}  // namespace tileloom::portable
