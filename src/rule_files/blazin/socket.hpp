#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tileloom::formats {

/// Splits a socket into characters as a reader sees them: an accent, a skin tone or a joined
/// emoji stays with its base.
std::vector<std::string_view> characters_of(std::string_view socket);

/// The socket that fits this one.
std::string reversed(std::string_view socket);

}  // namespace tileloom::formats
