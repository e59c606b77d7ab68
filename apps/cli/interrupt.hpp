#pragma once

#include <span>

#include "arguments.hpp"

namespace tileloom::cli {

/// Makes Ctrl-C, a hang-up or a request to terminate end the program at once, whatever it is doing,
/// with its outputs as they were and no temporary file left. So no command has to look out for one.
void end_cleanly_on_interrupt(const Arguments& arguments);

/// Does not return if this process is the rest of an interrupted one, which has a world to restore.
void finish_interrupted_run(std::span<char*> command_line);

}  // namespace tileloom::cli
