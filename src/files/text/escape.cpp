#include <tileloom/files/text/escape.hpp>

#include <fmt/core.h>

#include <tileloom/files/text/utf8.hpp>

namespace tileloom::formats {
namespace {

template <typename Append>
std::string quote(std::string_view text, Append append) {
    std::string result = "\"";
    while (!text.empty()) {
        const CodePoint next = decode_utf8(text);
        append(result, next.value);
        text.remove_prefix(next.bytes);
    }
    return result + '"';
}

}  // namespace

std::string json_string(std::string_view text) {
    return quote(text, [](std::string& result, char32_t value) {
        if (value == '"' || value == '\\') result += '\\';
        if (value < 0x20) {
            result += fmt::format("\\u{:04x}", static_cast<unsigned>(value));
        } else {
            append_utf8(result, value);
        }
    });
}

std::string xml_attribute(std::string_view text) {
    return quote(text, [](std::string& result, char32_t value) {
        switch (value) {
            case '&': result += "&amp;"; return;
            case '<': result += "&lt;"; return;
            case '>': result += "&gt;"; return;
            case '"': result += "&quot;"; return;
            case '\t': result += "&#9;"; return;
            case '\n': result += "&#10;"; return;
            case '\r': result += "&#13;"; return;
            default: break;
        }
        const bool forbidden = value < 0x20 || value == 0xfffe || value == 0xffff;
        append_utf8(result, forbidden ? replacement_character : value);
    });
}

}  // namespace tileloom::formats
