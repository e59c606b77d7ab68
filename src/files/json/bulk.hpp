#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/files/json/value.hpp>

// simdjson needs nearly six times the size of the text that it is given, and a tree ten times. So
// the long arrays of a map are taken out of the text before either sees it.
namespace tileloom::formats::json {

struct Cut {
    std::size_t bracket = 0;  ///< Of the array, in the abridged text.
    std::size_t removed = 0;  ///< Bytes, by this cut and the earlier ones.
    Value value;              ///< What stands for the array. Null if the array is broken.
};

struct Abridged {
    std::string text;  ///< Empty if there are no cuts.
    std::vector<Cut> cuts;
};

/// Empties the arrays under `skipped_keys`, whose values are then their lengths in bytes, and the
/// arrays of 32-bit whole numbers under "data", whose values are `Numbers`.
Abridged abridge(std::string_view text, std::span<const std::string_view> skipped_keys);

struct ItemRun {
    std::size_t end = 0;  ///< The array's closing bracket, or else just past the last comma.
    std::size_t commas = 0;
    bool is_last = false;
};

/// Passes over whole items of an array, from `start` until the array closes, the brackets or quotes
/// go wrong, or `enough` bytes are behind.
ItemRun pass_items(std::string_view text, std::size_t start, std::size_t enough = SIZE_MAX);

/// The closing quote of the string that opens at `quote`. It is `npos` if the line has none.
std::size_t end_of_string(std::string_view text, std::size_t quote);

}  // namespace tileloom::formats::json
