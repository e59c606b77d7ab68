#pragma once

#include <string>
#include <string_view>

// Both add the double quotes, and replace what the format cannot hold with U+FFFD.
namespace tileloom::formats {

std::string json_string(std::string_view text);
std::string xml_attribute(std::string_view text);

}  // namespace tileloom::formats
