#pragma once

#include <tileloom/formats/world_file.hpp>

#include "invocation.hpp"

namespace tileloom::cli {

/// The input's baked cells with the player's edits, as an infinite map: those of `--region`, or
/// all.
Result<MapFile> load_world(Invocation& invocation);

}  // namespace tileloom::cli
