#include "text/declared_encoding.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>

#include <tileloom/core/text.hpp>

namespace tileloom::formats {
namespace {

std::string declared_in(std::string_view bytes) {
    if (!bytes.starts_with("<?xml")) return {};
    const std::string_view declaration = bytes.substr(0, bytes.find('>'));
    const std::size_t quote = declaration.find_first_of("\"'", declaration.find("encoding"));
    if (quote == std::string_view::npos) return {};
    const std::string_view name = declaration.substr(quote + 1);
    return lower_case(std::string(name.substr(0, name.find_first_of("\"'/"))));
}

}  // namespace

Result<std::string> from_declared_encoding(std::string bytes) {
    const std::string name = declared_in(bytes);
    if (name.empty() || name.starts_with("utf") || name.ends_with("ascii")) return bytes;
    const Error refusal(
        ErrorCode::invalid_input,
        "the text cannot be read in the encoding that it declares, " + in_quotes(name),
        "save it as UTF-8");
    iconv_t converter = iconv_open("UTF-8", name.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return refusal;

    std::string text;
    char* in = bytes.data();
    std::size_t in_left = bytes.size();
    bool damaged = false;
    while (in_left > 0 && !damaged) {
        std::array<char, 4096> piece{};
        char* out = piece.data();
        std::size_t out_left = piece.size();
        damaged = iconv(converter, &in, &in_left, &out, &out_left) == SIZE_MAX && errno != E2BIG;
        text.append(piece.data(), out);
    }
    iconv_close(converter);
    if (damaged) return refusal;
    return text;
}

}  // namespace tileloom::formats
