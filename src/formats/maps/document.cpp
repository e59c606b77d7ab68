#include "maps/document.hpp"

#include "json/parser.hpp"
#include "tiled/syntax/xml.hpp"

namespace tileloom::formats {
namespace {

bool opens_with(const SourceText& source, char letter) {
    const std::size_t first = source.text().find_first_not_of(" \t\r\n");
    return first != std::string_view::npos && source.text()[first] == letter;
}

}  // namespace

bool is_xml(const SourceText& source) {
    return opens_with(source, '<');
}

Result<json::Value> parse_document(const SourceText& source, std::string_view skipped_key) {
    if (is_xml(source)) return tiled::parse_xml(source);
    if (opens_with(source, '{'))
        return json::parse(source, {&skipped_key, skipped_key.empty() ? 0U : 1U});
    return source.error(
        0, source.text().empty() ? "the file is empty" : "this is neither XML nor a JSON object");
}

}  // namespace tileloom::formats
