#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <system_error>

namespace tileloom::platform {

bool stderr_is_terminal();

/// On Ctrl-C, a hang-up or a request to terminate, runs `last_act` on a thread of its own while the
/// others go on, and then ends the program by that signal. Call it before any thread starts.
void on_interrupt(std::function<void()> last_act);
/// For the program that a `last_act` has become: ends it by the same signal.
void end_if_interrupted();

/// Sets an environment variable, unless it has a value.
void set_default_variable(const char* name, const char* value);

/// The running program's file. Empty if the system does not say.
std::filesystem::path own_program();

/// Runs another program in place of this one, and so returns only on failure. A bare name is sought
/// on the PATH.
std::error_code become(const std::filesystem::path& program, std::span<char*> arguments);

}  // namespace tileloom::platform
