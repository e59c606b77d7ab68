#pragma once

#include <filesystem>
#include <span>
#include <system_error>

namespace tileloom::platform {

bool stderr_is_terminal();

/// Sets an environment variable, unless it has a value.
void set_default_variable(const char* name, const char* value);

/// The running program's file. Empty if the system does not say.
std::filesystem::path own_program();

/// Runs another program in place of this one, and so returns only on failure. A bare name is sought
/// on the PATH.
std::error_code become(const std::filesystem::path& program, std::span<char*> arguments);

}  // namespace tileloom::platform
