#include "document.hpp"

#include <tileloom/files/json/parser.hpp>

#include "ldtk/ldtk.hpp"
#include "tiled/syntax/xml.hpp"

namespace tileloom::formats {

Syntax syntax_of(const SourceText& source) {
    if (is_xml(source)) return Syntax::xml;
    return opens_with(source, '{') ? Syntax::json : Syntax::text;
}

Result<json::Value> parse_document(const SourceText& source) {
    const Syntax syntax = syntax_of(source);
    if (syntax == Syntax::xml) return tiled::parse_xml(source);
    if (syntax == Syntax::text) {
        return source.error(0, source.text().empty() ? "the file is empty"
                                                     : "this is neither XML nor a JSON object");
    }
    auto root = parse_ldtk_outline(source);
    if (!root || has_ldtk_members(*root)) return root;
    // A member of a user's class may have the name under which LDtk lists layers.
    if (source.text().find(ldtk_layers_key) == std::string_view::npos) return root;
    root = json::Value();
    return json::parse(source);
}

}  // namespace tileloom::formats
