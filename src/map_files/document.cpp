#include "document.hpp"

#include <tileloom/files/json/parser.hpp>

#include "ldtk/ldtk.hpp"
#include "tiled/syntax/xml.hpp"

namespace tileloom::formats {
namespace {

Result<json::Value> parse_json_document(const SourceText& source) {
    auto root = parse_ldtk_outline(source);
    if (!root || is_ldtk(*root)) return root;
    // A member of a user's class may have the name under which LDtk lists layers.
    if (source.text().find(ldtk_layers_key) == std::string_view::npos) return root;
    root = json::Value();
    return json::parse(source);
}

}  // namespace

Result<json::Value> parse_document(const SourceText& source) {
    if (is_xml(source)) return tiled::parse_xml(source);
    if (opens_with(source, '{')) return parse_json_document(source);
    return source.error(
        0, source.text().empty() ? "the file is empty" : "this is neither XML nor a JSON object");
}

}  // namespace tileloom::formats
