#pragma once

#include <filesystem>
#include <string>

// The programs of `scripts/install tiled`, which need no display. Debian sid moves on, so a test
// must not depend on one patch version.
namespace tileloom::testing {

inline constexpr const char* tiled_is_missing = "Tiled is not there; run scripts/install tiled";

inline bool has_tiled() {
    return std::filesystem::exists(TILELOOM_TILED_PREFIX "/bin/tiled");
}

/// The start of a shell command, to which arguments are appended.
inline std::string tiled_command() {
    return "'" TILELOOM_TILED_PREFIX "/bin/tiled' ";
}
inline std::string tmxrasterizer_command() {
    return "'" TILELOOM_TILED_PREFIX "/bin/tmxrasterizer' --no-smoothing ";
}

}  // namespace tileloom::testing
