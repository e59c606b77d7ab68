#pragma once

#include <span>

#include "exit_status.hpp"

namespace tileloom::cli {

/// Replaces this process with the viewer, which is a program of its own so that no other command
/// loads a window system. Returns only if that fails.
Exit launch_viewer(std::span<char*> command_line);

}  // namespace tileloom::cli
