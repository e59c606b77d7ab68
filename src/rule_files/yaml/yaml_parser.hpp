#pragma once

#include <tileloom/files/text/source_text.hpp>
#include <tileloom/recipe/document.hpp>

namespace tileloom::formats {

/// One document, with its aliases and merge keys expanded. Every scalar stays text.
Result<DocumentNode> parse_yaml(const SourceText& source);

}  // namespace tileloom::formats
