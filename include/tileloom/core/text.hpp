#pragma once

#include <span>
#include <string>
#include <string_view>

#include <tileloom/core/geometry.hpp>

// The spellings that all messages share.
namespace tileloom {

std::string to_string(Point point);  ///< "(3, 4)"
std::string to_string(Size size);    ///< "32x16"

/// "above", "to the right of", "below" or "to the left of".
std::string_view relation(Side side);

/// "1 tile", "2 tiles".
std::string count_of(std::uint64_t count, std::string_view noun);

/// "a, b and c".
std::string list_words(std::span<const std::string> words, std::string_view last_gap = " and ");

/// Of ASCII letters only, so that no locale changes it.
std::string lower_case(std::string text);

/// A user's text in double quotes, cut short if long, with control characters made visible so
/// that a file cannot drive the terminal.
std::string in_quotes(std::string_view text);

}  // namespace tileloom
