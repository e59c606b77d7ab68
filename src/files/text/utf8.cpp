#include <tileloom/files/text/utf8.hpp>

#include <array>
#include <bit>

namespace tileloom::formats {
namespace {

bool is_scalar(char32_t value) {
    return value <= 0x10ffff && (value < 0xd800 || value > 0xdfff);
}

}  // namespace

CodePoint decode_utf8(std::string_view text) {
    constexpr CodePoint invalid{replacement_character, 1, false};
    constexpr std::array<char32_t, 5> least_of_length{0, 0, 0x80, 0x800, 0x10000};
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return {lead, 1};

    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length < 2 || length > 4 || length > text.size()) return invalid;
    char32_t value = lead & (0x7fU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        if ((byte & 0xc0) != 0x80) return invalid;
        value = value << 6 | (byte & 0x3fU);
    }
    if (value < least_of_length[length] || !is_scalar(value)) return invalid;
    return {value, length};
}

void append_utf8(std::string& text, char32_t value) {
    if (!is_scalar(value)) value = replacement_character;
    if (value < 0x80) {
        text += static_cast<char>(value);
        return;
    }
    int following = 1 + static_cast<int>(value >= 0x800) + static_cast<int>(value >= 0x10000);
    text += static_cast<char>((0xff80 >> following) | (value >> (6 * following)));
    while (following-- > 0) text += static_cast<char>(0x80 | ((value >> (6 * following)) & 0x3f));
}

void append_utf16(std::string& text, std::u16string_view units) {
    for (std::size_t i = 0; i < units.size(); ++i) {
        char32_t value = units[i];
        if ((value & 0xfc00) == 0xd800 && i + 1 < units.size() &&
            (units[i + 1] & 0xfc00) == 0xdc00) {
            value = 0x10000 + ((value & 0x3ff) << 10) + (units[++i] & 0x3ff);
        }
        append_utf8(text, value);
    }
}

}  // namespace tileloom::formats
