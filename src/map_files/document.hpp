#pragma once

#include <tileloom/files/json/value.hpp>
#include <tileloom/files/text/source_text.hpp>

namespace tileloom::formats {

/// JSON, or Tiled's XML as the same kind of tree. The layers of LDtk's levels are skipped.
Result<json::Value> parse_document(const SourceText& source);

}  // namespace tileloom::formats
