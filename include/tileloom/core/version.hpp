#pragma once

#include <string_view>

namespace tileloom {

/// The library's version, such as "1.2.0".
std::string_view version();

/// Equal rules, options, seed and generator version give an equal map.
inline constexpr int generator_version = 1;

}  // namespace tileloom
