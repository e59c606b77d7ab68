#pragma once

#include <tileloom/core/result.hpp>
#include <tileloom/recipe/document.hpp>

namespace tileloom::formats {

/// One document, with its aliases and merge keys expanded. Every scalar stays text. The bytes
/// are UTF-8, or UTF-16 or UTF-32, which yaml-cpp decodes itself.
Result<DocumentNode> parse_yaml(const std::string& file, const std::string& bytes);

}  // namespace tileloom::formats
