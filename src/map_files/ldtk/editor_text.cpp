#include "ldtk/editor_text.hpp"

#include <utf8.h>

#include <tileloom/files/json/printer.hpp>

namespace tileloom::formats::ldtk {
namespace {

constexpr std::string_view text_guard = "\xE2\x81\xA4";  // U+2064, invisible plus.
constexpr char32_t text_guard_value = 0x2064;
constexpr char32_t first_control_picture = 0x2400;
constexpr char32_t backslash_picture = 0x29f5;

bool passes_for_a_float(std::string_view text) {
    return text.size() > 1 && text.back() == 'f' &&
           text.find_first_not_of("-.0123456789") == text.size() - 1;
}

/// The character that the guard followed by `next` stands for, or the guard for an unknown pair.
char32_t guarded_by(char32_t next) {
    if (next == 'n' || next == 'f' || next == '\\') return next;
    if (next == backslash_picture) return '\\';
    const bool is_picture = next >= first_control_picture && next < first_control_picture + ' ';
    return is_picture ? next - first_control_picture : text_guard_value;
}

}  // namespace

std::string guard_text(std::string_view text, TextPlace place) {
    const bool is_one_line = place == TextPlace::line_field;
    const bool is_like_float = passes_for_a_float(text);
    std::string guarded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        const bool is_control = byte < ' ' && (byte != '\n' || is_one_line);
        if (is_control || (byte == '\\' && is_one_line)) {
            guarded += text_guard;
            const char32_t picture = is_control ? first_control_picture + byte : backslash_picture;
            utf8::append(picture, guarded);
            continue;
        }
        const bool ends_escape =
            guarded.ends_with('\\') && (byte == 'n' || (byte == '\\' && place == TextPlace::note));
        if (ends_escape || (byte == 'f' && is_like_float) ||
            text.substr(at).starts_with(text_guard))
            guarded += text_guard;
        guarded += text[at];
    }
    return guarded;
}

std::string unguard_text(std::string_view text) {
    std::string plain;
    for (std::size_t at = text.find(text_guard); at != std::string_view::npos;
         at = text.find(text_guard)) {
        plain += text.substr(0, at);
        text.remove_prefix(at + text_guard.size());
        auto past = text.begin();
        const char32_t next = text.empty() ? 0 : utf8::unchecked::next(past);
        const char32_t meant = guarded_by(next);
        utf8::append(meant, plain);
        if (meant != text_guard_value || next == meant) text = {past, text.end()};
    }
    return plain += text;
}

std::string stable_json(const json::Value& value) {
    const std::string text = json::to_text(value);
    std::string stable;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text.compare(at, 2, R"(\\)") == 0) {
            stable += R"(\u005c)";
            ++at;
        } else {
            stable += text[at];
        }
    }
    return stable;
}

}  // namespace tileloom::formats::ldtk
