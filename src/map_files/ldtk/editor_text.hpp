#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <tileloom/files/json/value.hpp>

// When the editor saves, it turns tabs into spaces, "1f" into a number and a backslash before "n"
// into a line break, and writes control characters as invalid JSON. Such text is guarded with an
// invisible character, which reading takes out again.
namespace tileloom::formats::ldtk {

/// Where a text is stored, from the place that the editor alters least to the one it alters most.
enum class TextPlace : std::uint8_t {
    multiline_field,
    note,       ///< Custom data or documentation, where two backslashes become one.
    line_field  ///< Where backslashes double, and a line break becomes "\n".
};

std::string guard_text(std::string_view text, TextPlace place);
std::string unguard_text(std::string_view text);

/// JSON on one line that needs no guard in a note or a multiline field.
std::string stable_json(const json::Value& value);

}  // namespace tileloom::formats::ldtk
