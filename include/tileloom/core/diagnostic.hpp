#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tileloom {

struct SourceLocation {
    std::string file;          ///< Empty when no file is involved.
    std::uint32_t line = 0;    ///< From 1; 0 means the file as a whole.
    std::uint32_t column = 0;  ///< From 1, in characters.
};

enum class Severity : std::uint8_t { warning, error };

/// A message for a person: place, cause and remedy, in that person's own names.
struct Diagnostic {
    SourceLocation where;
    std::string message;  ///< The cause, on one line.
    std::string hint;     ///< The remedy, if one is known.
    std::vector<std::string> details;
    Severity severity = Severity::error;
};

/// Lays it out as compilers do, "file:line:column: error: message", with no final newline.
std::string to_string(const Diagnostic& diagnostic);

}  // namespace tileloom
