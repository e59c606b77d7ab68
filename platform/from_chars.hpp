#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace tileloom::platform {
namespace detail {

inline std::string_view take_digits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

inline std::int64_t take_exponent(std::string_view& text) {
    if (!text.starts_with('e') && !text.starts_with('E')) return 0;
    std::string_view rest = text.substr(1);
    const bool negative = rest.starts_with('-');
    if (negative || rest.starts_with('+')) rest.remove_prefix(1);
    const std::string_view digits = take_digits(rest);
    if (!digits.empty()) text = rest;
    std::int64_t exponent = 0;
    for (const char digit : digits)
        exponent = std::min<std::int64_t>(10 * exponent + (digit - '0'), INT32_MAX);
    return negative ? -exponent : exponent;
}

}  // namespace detail

/// As `std::from_chars`, but by way of `strtod`, which never sees a decimal point: how that is
/// spelt depends on the locale.
inline std::from_chars_result read_decimal(const char* first, const char* last, double& value) {
    std::string_view text(first, last);
    std::string number = text.starts_with('-') ? "-" : "";
    text.remove_prefix(number.size());
    if (text.find_first_of("iInN") == 0) {
        number += text.substr(0, 8);
        char* end = nullptr;
        const double special = std::strtod(number.c_str(), &end);
        if (end == number.c_str()) return {first, std::errc::invalid_argument};
        value = special;
        return {first + (end - number.c_str()), {}};
    }
    std::string digits(detail::take_digits(text));
    const auto whole = std::ssize(digits);
    if (text.starts_with('.')) digits += detail::take_digits(text = text.substr(1));
    if (digits.empty()) return {first, std::errc::invalid_argument};
    const std::int64_t exponent = detail::take_exponent(text) + whole - std::ssize(digits);
    number += digits + 'e' + std::to_string(exponent);
    const double read = std::strtod(number.c_str(), nullptr);
    const char* const end = last - text.size();
    if (std::isinf(read) || (read == 0 && digits.find_first_not_of('0') != std::string::npos))
        return {end, std::errc::result_out_of_range};
    value = read;
    return {end, {}};
}

/// `std::from_chars`, which libc++ before version 20 has only for integers.
template <typename Number, typename... Base>
std::from_chars_result from_chars(const char* first, const char* last, Number& value,
                                  Base... base) {
    if constexpr (requires { std::from_chars(first, last, value, base...); }) {
        return std::from_chars(first, last, value, base...);
    } else {
        return read_decimal(first, last, value);
    }
}

/// Nothing unless the whole text is one number.
template <typename Number, typename... Base>
std::optional<Number> parse_number(std::string_view text, Base... base) {
    Number number{};
    const auto [stop, error] =
        platform::from_chars(text.data(), text.data() + text.size(), number, base...);
    if (error != std::errc{} || stop != text.data() + text.size()) return {};
    return number;
}

}  // namespace tileloom::platform
