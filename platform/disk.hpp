#pragma once

#include <filesystem>

namespace tileloom::platform {

/// Makes the name of a new file outlast a power cut, as far as its file system can.
void sync_name(const std::filesystem::path& file);

}  // namespace tileloom::platform
