#include <tileloom/core/text.hpp>

#include <utf8.h>

namespace tileloom {

std::string to_string(Point point) {
    return '(' + std::to_string(point.x) + ", " + std::to_string(point.y) + ')';
}

std::string to_string(Size size) {
    return std::to_string(size.width) + 'x' + std::to_string(size.height);
}

std::string_view relation(Side side) {
    constexpr std::array<std::string_view, 4> relations{"above", "to the right of", "below",
                                                        "to the left of"};
    return relations[side];
}

std::string count_of(std::uint64_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string list_words(std::span<const std::string> words, std::string_view last_gap) {
    std::string text;
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (index > 0) text += index + 1 == words.size() ? last_gap : ", ";
        text += words[index];
    }
    return text;
}

std::string lower_case(std::string text) {
    for (char& letter : text) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return text;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 200;
    constexpr std::string_view digits = "0123456789abcdef";
    std::string result = "\"";
    const bool is_long = text.size() > longest;
    // The cut may fall inside a character.
    if (is_long) text = text.substr(0, utf8::find_invalid(text.substr(0, longest)));
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        if (byte < 0x20 || byte == 0x7f) {
            result += {'\\', 'x', digits[byte >> 4], digits[byte & 15]};
        } else {
            result += character;
        }
    }
    return result + (is_long ? "...\"" : "\"");
}

}  // namespace tileloom
