#pragma once

#include "rules/rules_source.hpp"

namespace tileloom::formats {

/// Reads a BlazinWFC definition. The path of its sheet starts from `folder`.
Result<ParsedRules> read_blazin(const SourceText& source, const std::filesystem::path& folder);

}  // namespace tileloom::formats
