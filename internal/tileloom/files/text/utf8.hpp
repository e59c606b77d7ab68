#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tileloom::formats {

inline constexpr char32_t replacement_character = 0xfffd;

struct CodePoint {
    char32_t value;
    std::size_t bytes;
    bool valid = true;  ///< If not, it is the replacement character and one byte long.
};

/// The first code point of a text that is not empty.
CodePoint decode_utf8(std::string_view text);

/// A surrogate or a value past Unicode becomes the replacement character.
void append_utf8(std::string& text, char32_t value);

/// Appends UTF-16 code units, joining surrogate pairs.
void append_utf16(std::string& text, std::u16string_view units);

}  // namespace tileloom::formats
