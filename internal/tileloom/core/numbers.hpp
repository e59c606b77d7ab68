#pragma once

#include <charconv>
#include <optional>
#include <string_view>
#include <type_traits>

namespace tileloom {

/// As `std::from_chars`, which libc++ before version 20 has only for integers.
std::from_chars_result read_decimal(const char* first, const char* last, double& value);

/// Nothing unless the whole text is one number.
template <typename Number, typename... Base>
std::optional<Number> parse_number(std::string_view text, Base... base) {
    const char* const first = text.data();
    const char* const last = first + text.size();
    Number number{};
    std::from_chars_result read{};
    if constexpr (std::is_integral_v<Number>) {
        read = std::from_chars(first, last, number, base...);
    } else {
        read = read_decimal(first, last, number);
    }
    if (read.ec != std::errc{} || read.ptr != last) return {};
    return number;
}

}  // namespace tileloom
