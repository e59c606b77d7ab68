#pragma once

#include <tileloom/formats/files.hpp>

namespace tileloom::formats {

/// As `read_file`, but it also waits for a pipe or a device. For a path that the user gave.
Result<std::string> read_stream(const std::filesystem::path& path, std::size_t most_bytes);

}  // namespace tileloom::formats
