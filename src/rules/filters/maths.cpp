#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <optional>

#include <tileloom/core/portable_math.hpp>
#include <tileloom/rules/filters.hpp>

#include "filters/float_math.hpp"
#include "filters/pointwise.hpp"

namespace tileloom::rules {

using namespace filtering;

namespace {

float share_between(float from, float to, float value) {
    const float share = (value - from) / (to - from);
    return from == to ? 0 : share;
}

float stepped(float edge, float value) {
    return value >= edge ? 1 : 0;
}

/// A fast form for the commonest exponents, which need no logarithm or no care for signs.
std::optional<Filter> quick_power(Filter base, float exponent) {
    if (exponent == 2) return pointwise([](float v) { return v * v; }, std::move(base));
    if (exponent == 3) return pointwise([](float v) { return v * v * v; }, std::move(base));
    if (exponent == 4) return pointwise([](float v) { return (v * v) * (v * v); }, std::move(base));
    if (exponent == 0.5f) return sqrt(std::move(base));
    if (!std::isfinite(exponent) || exponent == whole_below(exponent)) return std::nullopt;
    const auto power = [](float value, float to) {
        const float size = two_to_the(to * binary_log(value));
        return value < 0 ? std::numeric_limits<float>::quiet_NaN() : size;
    };
    return pointwise(power, std::move(base), Filter(exponent));
}

}  // namespace

Filter indicator(Matcher matcher) {
    return pointwise([](Bit bit) { return static_cast<float>(bit); }, std::move(matcher));
}

Filter operator+(Filter a, Filter b) {
    return pointwise(std::plus<float>{}, std::move(a), std::move(b));
}

Filter operator-(Filter a, Filter b) {
    return pointwise(std::minus<float>{}, std::move(a), std::move(b));
}

Filter operator*(Filter a, Filter b) {
    return pointwise(std::multiplies<float>{}, std::move(a), std::move(b));
}

Filter operator/(Filter a, Filter b) {
    return pointwise(std::divides<float>{}, std::move(a), std::move(b));
}

Filter operator-(Filter value) {
    return std::move(value) * -1.0;
}

Filter modulo(Filter a, Filter b) {
    const auto rest = [](float value, float divisor) {
        // In doubles, the product is exact for quotients up to 2^29.
        const double times = nearest_whole(double{value} / divisor);
        const auto signed_rest = static_cast<float>(value - divisor * times);
        const bool wraps = signed_rest * std::copysign(1.0f, divisor) < 0;
        const float result = signed_rest + (wraps ? divisor : 0);
        const bool in_range = std::fabs(result) < std::fabs(divisor);
        return in_range ? result : result * 0;
    };
    return pointwise(rest, std::move(a), std::move(b));
}

Filter pow(Filter base, Filter exponent) {
    if (const auto fixed = exponent.node().constant()) {
        if (auto quick = quick_power(base, *fixed)) return *std::move(quick);
    }
    return pointwise([](float a, float b) { return static_cast<float>(portable::pow(a, b)); },
                     std::move(base), std::move(exponent));
}

Filter sqrt(Filter value) {
    return pointwise([](float v) { return std::sqrt(v); }, std::move(value));
}

Filter abs(Filter value) {
    return pointwise([](float v) { return std::fabs(v); }, std::move(value));
}

Filter floor(Filter value) {
    return pointwise([](float v) { return whole_below(v); }, std::move(value));
}

Filter sin(Filter degrees) {
    return pointwise([](float v) { return sine_of_degrees(v); }, std::move(degrees));
}

Filter min(Filter a, Filter b) {
    return pointwise([](float x, float y) { return std::isnan(y) ? y : lesser(x, y); },
                     std::move(a), std::move(b));
}

Filter max(Filter a, Filter b) {
    return pointwise([](float x, float y) { return std::isnan(y) ? y : greater(x, y); },
                     std::move(a), std::move(b));
}

Filter one_minus(Filter value) {
    return 1.0 - std::move(value);
}

Filter both_positive(Filter a, Filter b) {
    return pointwise([](float x, float y) { return (x > 0 ? 1.0f : 0.0f) * (y > 0 ? 1.0f : 0.0f); },
                     std::move(a), std::move(b));
}

Filter clamp(Filter value, Filter low, Filter high) {
    return pointwise([](float v, float from, float to) { return lesser(greater(v, from), to); },
                     std::move(value), std::move(low), std::move(high));
}

Filter saturate(Filter value) {
    return clamp(std::move(value), 0.0, 1.0);
}

Filter lerp(Filter from, Filter to, Filter share) {
    const auto between = [](float a, float b, float t) {
        const float value = a + (b - a) * t;
        return t == 1 ? b : value;
    };
    return pointwise(between, std::move(from), std::move(to), std::move(share));
}

Filter inverse_lerp(Filter from, Filter to, Filter value) {
    return pointwise([](float a, float b, float v) { return share_between(a, b, v); },
                     std::move(from), std::move(to), std::move(value));
}

Filter smoothstep(Filter from, Filter to, Filter value) {
    const auto ease = [](float a, float b, float v) {
        const float t = saturated((v - a) / (b - a));
        const float eased = t * t * (3 - 2 * t);
        const float sharp = stepped(a, v);
        return a == b ? sharp : eased;
    };
    return pointwise(ease, std::move(from), std::move(to), std::move(value));
}

Filter step(Filter edge, Filter value) {
    return pointwise([](float e, float v) { return stepped(e, v); }, std::move(edge),
                     std::move(value));
}

Filter cubic(Filter value, double c0, double c1, double c2, double c3) {
    const std::array c{static_cast<float>(c0), static_cast<float>(c1), static_cast<float>(c2),
                       static_cast<float>(c3)};
    return pointwise([c](float v) { return c[0] + v * (c[1] + v * (c[2] + v * c[3])); },
                     std::move(value));
}

}  // namespace tileloom::rules
