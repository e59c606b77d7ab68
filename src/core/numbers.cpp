#include <tileloom/core/numbers.hpp>

#include <cmath>

#include <fast_float/fast_float.h>

namespace tileloom {

std::from_chars_result read_decimal(const char* first, const char* last, double& value) {
    double read = 0;
    const auto [stop, error] = fast_float::from_chars(first, last, read);
    if (error != std::errc{}) return {stop, error};
    if (read == 0 || std::isinf(read)) {
        // fast_float 3 rounds a number that is out of range, and reports no error.
        const std::string_view text(first, stop);
        if (text.find_first_of("123456789") < text.find_first_of("eE"))
            return {stop, std::errc::result_out_of_range};
    }
    value = read;
    return {stop, {}};
}

}  // namespace tileloom
