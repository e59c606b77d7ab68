#pragma once

#include <tileloom/files/json/value.hpp>
#include <tileloom/files/text/text_output.hpp>

namespace tileloom::formats::json {

/// Indented, with small objects and arrays on one line each, and with a final newline.
Status print(const Value& value, const ByteSink& sink);

/// On one line. A number that is not finite becomes null.
std::string to_text(const Value& value);

/// A text as it is, and any other value as by `to_text`.
std::string spell(const Value& value);

}  // namespace tileloom::formats::json
