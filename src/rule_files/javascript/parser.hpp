#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/files/text/source_text.hpp>

namespace tileloom::formats::js {

inline constexpr std::size_t max_nesting = 64;
inline constexpr std::size_t max_values = 3'000'000;

struct Value {
    /// `nothing` is both null and undefined.
    enum class Kind : std::uint8_t { nothing, boolean, number, string, array, object };

    Kind kind = Kind::nothing;
    std::size_t offset = 0;
    double number = 0;         ///< 1 or 0 for a boolean.
    std::string text;          ///< A string's value.
    std::vector<Value> items;  ///< Of an array or an object.
    std::string key;           ///< In the object that holds it.
    std::size_t key_offset = 0;

    /// Null if it is missing or nothing. The last of a repeated key wins, as in JavaScript.
    const Value* find(std::string_view name) const;
};

/// Reads a file of JSON, or of JavaScript declarations and exports whose values are literals or
/// the names of earlier ones. It runs nothing.
///
/// Returns an object of the exports; the default one has the key "default". If the file exports
/// nothing, its declarations stand in.
Result<Value> parse_module(const SourceText& source);

}  // namespace tileloom::formats::js
