#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tileloom::formats {

/// Whether it starts with a URL's scheme, a drive, a server or an editor's resource mark. Such a
/// path means the same from every folder, even on a system that cannot open it.
bool is_foreign_path(std::string_view path);

/// At any depth, judged by the text of the paths.
bool lies_in(const std::filesystem::path& file, const std::filesystem::path& folder);

/// How a file in `folder` refers to `path`. Both are absolute, or from the working directory.
std::string path_from(const std::filesystem::path& folder, std::string_view path);

}  // namespace tileloom::formats
