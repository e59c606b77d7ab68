#pragma once

#include <cstdint>
#include <string_view>

#include <tileloom/core/geometry.hpp>

namespace tileloom::formats {

/// The little-endian number in up to four bytes.
inline std::uint32_t little_endian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        value |= std::uint32_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
    return value;
}

/// Reads little-endian fields. Reading past the end gives zeros, and is remembered.
class ByteCursor {
public:
    explicit ByteCursor(std::string_view bytes) : left_(bytes) {}

    bool ran_out() const { return ran_out_; }
    std::string_view rest() const { return left_; }

    std::string_view take(std::size_t count) {
        ran_out_ = ran_out_ || count > left_.size();
        const std::string_view taken = left_.substr(0, count);
        left_.remove_prefix(taken.size());
        return taken;
    }
    std::uint8_t byte() { return static_cast<std::uint8_t>(little_endian(take(1))); }
    std::uint16_t word() { return static_cast<std::uint16_t>(little_endian(take(2))); }
    std::int16_t signed_word() { return static_cast<std::int16_t>(word()); }
    std::uint32_t dword() { return little_endian(take(4)); }
    Size size() { return {word(), word()}; }
    void skip_text() { take(word()); }

private:
    std::string_view left_;
    bool ran_out_ = false;
};

}  // namespace tileloom::formats
