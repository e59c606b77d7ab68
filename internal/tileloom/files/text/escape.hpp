#pragma once

#include <string>
#include <string_view>

// Each replaces invalid UTF-8, and the characters that its format forbids, with U+FFFD.
namespace tileloom::formats {

std::string json_string(std::string_view text);    ///< Escaped, and in double quotes.
std::string xml_attribute(std::string_view text);  ///< Escaped, and in double quotes.
std::string as_xml_holds(std::string_view text);

}  // namespace tileloom::formats
