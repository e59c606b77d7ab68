#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace tileloom::cli {

/// Makes Ctrl-C, a hang-up or a request to terminate end the program at once, whatever it is doing,
/// with its outputs as they were and no temporary file left. Call it before any thread starts.
void end_cleanly_on_interrupt(const std::vector<std::filesystem::path>& outputs);

/// Does not return if this process is the rest of an interrupted one, which has a world to restore.
void finish_interrupted_run(std::span<char*> command_line);

/// Replaces this process with the viewer, which is a program of its own so that no other command
/// loads a window system. Returns only if that fails.
void launch_viewer(std::span<char*> command_line);

}  // namespace tileloom::cli
