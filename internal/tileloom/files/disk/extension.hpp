#pragma once

#include <filesystem>
#include <string>

namespace tileloom {

/// With its dot, in lower case.
std::string extension_of(const std::filesystem::path& path);

}  // namespace tileloom
