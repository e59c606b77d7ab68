#pragma once

#include "json/value.hpp"
#include "text/source_text.hpp"

namespace tileloom::formats::json {

/// For documents in any syntax, so that no walk over one can exhaust the stack.
inline constexpr std::size_t max_depth = 200;

/// An array of 32-bit whole numbers under one of the keys "data" and "intGridCsv" becomes
/// `Numbers`.
Result<Value> parse(const SourceText& source);

}  // namespace tileloom::formats::json
