#pragma once

#include <string_view>

namespace tileloom {

/// The library's version, such as "1.2.0".
std::string_view version();

/// The newest that this library has. Equal rules, options, seed and generator version give an equal
/// map, and rules that name no generator get the first.
inline constexpr int generator_version = 1;

}  // namespace tileloom
