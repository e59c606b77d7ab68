#pragma once

#include "json/value.hpp"
#include "text/source_text.hpp"

namespace tileloom::formats {

bool is_xml(const SourceText& source);

/// JSON, or Tiled's XML as the same kind of tree. `skipped_key` is as in `json::parse`.
Result<json::Value> parse_document(const SourceText& source, std::string_view skipped_key = {});

}  // namespace tileloom::formats
