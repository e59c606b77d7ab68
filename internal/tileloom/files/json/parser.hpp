#pragma once

#include <span>

#include <tileloom/files/json/value.hpp>
#include <tileloom/files/text/source_text.hpp>

namespace tileloom::formats::json {

/// For documents in any syntax, so that no walk over one can exhaust the stack.
inline constexpr std::size_t max_depth = 200;

/// An array of 32-bit whole numbers under the key "data" becomes `Numbers`.
///
/// An array under one of `skipped_keys` is passed over, and leaves a mark for the functions below.
Result<Value> parse(const SourceText& source, std::span<const std::string_view> skipped_keys = {});

bool is_skipped(const SourceText& source, const Value& value);
/// The array that `mark` stands for. Any other value is returned as it is.
Result<Value> parse_skipped(const SourceText& source, const Value& mark,
                            std::span<const std::string_view> skipped_keys = {});
/// Parses a skipped array a few items at a time, until `visit` returns false.
Status visit_skipped(const SourceText& source, const Value& mark,
                     const std::function<bool(const Value&)>& visit);
std::size_t count_skipped(const SourceText& source, const Value& mark);

}  // namespace tileloom::formats::json
