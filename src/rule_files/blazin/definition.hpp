#pragma once

#include "rules_source.hpp"

namespace tileloom::formats {

/// Reads a BlazinWFC definition. The path of its sheet starts from `folder`.
/// When `forgiving`, a fault in a setting that BlazinWFC passes over is only a warning.
Result<ParsedRules> read_blazin(const SourceText& source, const std::filesystem::path& folder,
                                bool forgiving = false);

}  // namespace tileloom::formats
