#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace tileloom {

/// A character that looks like a space or like nothing, as web pages and word processors leave.
struct Invisible {
    std::string_view text;
    std::string_view name;
    bool is_in_words = false;  ///< Some scripts spell with it.
};

/// The invisible character that `text` starts with, or null.
inline const Invisible* invisible_at(std::string_view text) {
    static constexpr auto all = std::to_array<Invisible>({
        {"\xc2\xa0", "no-break space"},
        {"\xc2\xad", "soft hyphen", true},
        {"\xe1\x9a\x80", "Ogham space"},
        {"\xe2\x80\x80", "en quad space"},
        {"\xe2\x80\x81", "em quad space"},
        {"\xe2\x80\x82", "en space"},
        {"\xe2\x80\x83", "em space"},
        {"\xe2\x80\x84", "three-per-em space"},
        {"\xe2\x80\x85", "four-per-em space"},
        {"\xe2\x80\x86", "six-per-em space"},
        {"\xe2\x80\x87", "figure space"},
        {"\xe2\x80\x88", "punctuation space"},
        {"\xe2\x80\x89", "thin space"},
        {"\xe2\x80\x8a", "hair space"},
        {"\xe2\x80\x8b", "zero-width space"},
        {"\xe2\x80\x8c", "zero-width non-joiner", true},
        {"\xe2\x80\x8d", "zero-width joiner", true},
        {"\xe2\x80\x8e", "left-to-right mark", true},
        {"\xe2\x80\x8f", "right-to-left mark", true},
        {"\xe2\x80\xa8", "line separator"},
        {"\xe2\x80\xa9", "paragraph separator"},
        {"\xe2\x80\xaf", "narrow no-break space"},
        {"\xe2\x81\x9f", "mathematical space"},
        {"\xe2\x81\xa0", "word joiner"},
        {"\xe3\x80\x80", "ideographic space"},
        {"\xef\xbb\xbf", "zero-width no-break space"},
    });
    if (text.empty() || static_cast<unsigned char>(text[0]) < 0x80) return nullptr;
    const auto found =
        std::ranges::find_if(all, [&](const Invisible& one) { return text.starts_with(one.text); });
    return found == all.end() ? nullptr : &*found;
}

}  // namespace tileloom
