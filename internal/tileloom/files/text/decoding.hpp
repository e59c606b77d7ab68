#pragma once

#include <string>

#include <tileloom/files/text/source_text.hpp>

// Where a file's bytes become text. Nothing is guessed: the error for any other encoding names the
// first line that is not UTF-8.
namespace tileloom::formats {

/// Takes UTF-8, with or without a byte order mark.
Result<SourceText> decode_text(std::string file, std::string bytes);

/// Also takes XML in the other encodings that pugixml reads: UTF-16, UTF-32 and Latin-1.
Result<SourceText> decode_text_or_xml(std::string file, std::string bytes);

}  // namespace tileloom::formats
