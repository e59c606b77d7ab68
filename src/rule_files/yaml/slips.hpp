#pragma once

#include <optional>
#include <string_view>

#include <tileloom/files/text/source_text.hpp>

// Slips of typing that yaml-cpp misreads without a word, or reports far from their place.
namespace tileloom::formats {

/// Just past the scalar whose quote is at `opening`, or `npos` if that quote is not closed.
std::size_t past_quotes(std::string_view text, std::size_t opening);

/// The offset of an invisible character that stands for a space in an unquoted scalar, or `npos`.
/// After a key on the same line, a colon cannot have been meant to end another key.
std::size_t find_false_space(std::string_view scalar, bool follows_key);

Error unclosed_quote(SourceLocation where);
Error false_space(std::string_view from_there, SourceLocation where);

/// The slip that made yaml-cpp give up at `fault`, if there is one.
std::optional<Error> find_slip(const SourceText& source, std::size_t fault);

}  // namespace tileloom::formats
