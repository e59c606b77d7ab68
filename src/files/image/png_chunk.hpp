#pragma once

#include <string>
#include <string_view>

namespace tileloom::formats {

/// With its length and its checksum.
std::string png_chunk(std::string_view type, std::string_view data);

}  // namespace tileloom::formats
