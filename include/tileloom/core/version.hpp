#pragma once

#include <string_view>

namespace tileloom {

/// The library's version, such as "1.2.0".
std::string_view version();

/// What outputs record beside their seed. A release has one generator.
inline constexpr int generator_version = 1;

}  // namespace tileloom
