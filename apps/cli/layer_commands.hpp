#pragma once

#include <span>
#include <string>
#include <vector>

#include "invocation.hpp"

// The commands that work on layers that the user names.
namespace tileloom::cli {

/// For each map, the ids of its layers of that name. Fails if no map has one.
Result<std::vector<std::vector<std::uint32_t>>> layers_named(std::span<const Map> maps,
                                                             const std::string& name);

Status autotile_layers(Invocation& invocation, std::span<Map> maps);

/// Writes and commits the outputs.
Status collide_layers(Invocation& invocation, std::span<const Map> maps);

}  // namespace tileloom::cli
