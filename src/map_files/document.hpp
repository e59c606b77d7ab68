#pragma once

#include <tileloom/files/json/value.hpp>
#include <tileloom/files/text/source_text.hpp>

namespace tileloom::formats {

enum class Syntax : std::uint8_t { xml, json, text };

struct Document {
    SourceText source;
    json::Value root;  ///< From `parse_document`. Null for a text that it cannot parse.
};

/// Judged by the first character.
Syntax syntax_of(const SourceText& source);

/// JSON, or Tiled's XML as the same kind of tree. The layers of LDtk's levels are skipped.
Result<json::Value> parse_document(const SourceText& source);

}  // namespace tileloom::formats
