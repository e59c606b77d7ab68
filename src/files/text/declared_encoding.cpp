#include <tileloom/files/text/declared_encoding.hpp>

#include <tileloom/core/text.hpp>

#include "platform/encodings.hpp"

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
    if (auto text = platform::decode_to_utf8(name, std::move(bytes))) return *std::move(text);
    return Error(ErrorCode::invalid_input,
                 "the text cannot be read in the encoding that it declares, " + in_quotes(name),
                 "save it as UTF-8");
}

}  // namespace tileloom::formats
