#pragma once

#include <filesystem>

#include "invocation.hpp"

namespace tileloom::cli {

/// Whether it is named as a `WorldFile` is.
bool is_world_path(const std::filesystem::path& path);

/// The input's baked cells with the player's edits, as an infinite map: those of `--region`, or
/// all.
Result<MapFile> load_world(Invocation& invocation);

}  // namespace tileloom::cli
