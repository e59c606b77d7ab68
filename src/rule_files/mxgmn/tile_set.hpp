#pragma once

#include "rules_source.hpp"

namespace tileloom::formats {

/// Reads an XML tile set of mxgmn's WaveFunctionCollapse, whose file is at `path`.
Result<ParsedRules> read_mxgmn(const SourceText& source, const std::filesystem::path& path,
                               const std::optional<std::string>& subset);

}  // namespace tileloom::formats
