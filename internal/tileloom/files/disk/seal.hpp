#pragma once

#include <string>
#include <string_view>

// A seal is a checksum that a file carries of itself, where readers skip it: in a last comment of
// XML, or a text chunk of a PNG. Any edit breaks or drops it, so a sealed file is as we wrote it.
namespace tileloom::formats {

/// `bytes` are a whole PNG or XML document.
std::string sealed(std::string bytes);
bool is_sealed(std::string_view bytes);

}  // namespace tileloom::formats
