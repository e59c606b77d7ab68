#include <tileloom/files/text/escape.hpp>

#include <fmt/core.h>
#include <utf8.h>

namespace tileloom::formats {

std::string json_string(std::string_view text) {
    if (!utf8::is_valid(text)) return json_string(utf8::replace_invalid(text));
    std::string result = "\"";
    for (const char byte : text) {
        if (byte == '"' || byte == '\\') result += '\\';
        if (static_cast<unsigned char>(byte) < ' ') {
            result += fmt::format("\\u{:04x}", static_cast<unsigned>(byte));
        } else {
            result += byte;
        }
    }
    return result + '"';
}

std::string as_xml_holds(std::string_view text) {
    if (!utf8::is_valid(text)) return as_xml_holds(utf8::replace_invalid(text));
    constexpr char32_t replacement_character = 0xfffd;
    std::string held;
    held.reserve(text.size());
    for (auto at = text.begin(); at != text.end();) {
        const char32_t next = utf8::unchecked::next(at);
        const bool is_space = next == '\t' || next == '\n' || next == '\r';
        const bool is_forbidden = (next < ' ' && !is_space) || next == 0xfffe || next == 0xffff;
        utf8::append(is_forbidden ? replacement_character : next, held);
    }
    return held;
}

std::string xml_attribute(std::string_view text) {
    std::string result = "\"";
    for (const char byte : as_xml_holds(text)) {
        switch (byte) {
            case '&': result += "&amp;"; break;
            case '<': result += "&lt;"; break;
            case '>': result += "&gt;"; break;
            case '"': result += "&quot;"; break;
            case '\t': result += "&#9;"; break;
            case '\n': result += "&#10;"; break;
            case '\r': result += "&#13;"; break;
            default: result += byte; break;
        }
    }
    return result + '"';
}

}  // namespace tileloom::formats
