#include "blazin/socket.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <utf8.h>

namespace tileloom::formats {
namespace {

constexpr char32_t zero_width_joiner = 0x200d;

bool extends_previous(char32_t c) {
    constexpr std::array<std::pair<char32_t, char32_t>, 7> ranges{{
        {0x0300, 0x036f},  // Combining accents
        {0x1ab0, 0x1aff},
        {0x20d0, 0x20ff},
        {0x3099, 0x309a},    // Kana voicing marks
        {0xfe00, 0xfe0f},    // Variation selectors
        {0x1f3fb, 0x1f3ff},  // Skin tones
        {zero_width_joiner, zero_width_joiner},
    }};
    return c >= ranges[0].first && std::ranges::any_of(ranges, [c](auto range) {
               return c >= range.first && c <= range.second;
           });
}

}  // namespace

std::vector<std::string_view> characters_of(std::string_view socket) {
    std::vector<std::string_view> characters;
    auto start = socket.begin();
    char32_t previous = zero_width_joiner;
    for (auto at = start; at != socket.end();) {
        const auto before = at;
        const char32_t next = utf8::unchecked::next(at);
        if (previous != zero_width_joiner && !extends_previous(next)) {
            characters.emplace_back(start, before);
            start = before;
        }
        previous = next;
    }
    if (!socket.empty()) characters.emplace_back(start, socket.end());
    return characters;
}

std::string reversed(std::string_view socket) {
    std::vector<std::string_view> characters = characters_of(socket);
    std::ranges::reverse(characters);
    std::string result;
    for (const std::string_view character : characters) result += character;
    return result;
}

}  // namespace tileloom::formats
