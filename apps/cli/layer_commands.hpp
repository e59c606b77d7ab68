#pragma once

#include <span>
#include <string>

#include "invocation.hpp"

// The commands that work on layers that the user names.
namespace tileloom::cli {

/// Fails if no map has a layer of that name.
Status check_layer_name(std::span<const Map> maps, const std::string& name);

Status autotile_layers(Invocation& invocation, std::span<Map> maps);

/// Writes and commits the outputs.
Status collide_layers(Invocation& invocation, std::span<const Map> maps);

}  // namespace tileloom::cli
