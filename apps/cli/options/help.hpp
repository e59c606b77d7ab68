#pragma once

#include <string>

#include <CLI/App.hpp>

// Written from the commands' own definitions, so that they cannot fall behind.
namespace tileloom::cli {

std::string bash_completions(const CLI::App& app);
std::string zsh_completions(const CLI::App& app);
std::string fish_completions(const CLI::App& app);

/// In the roff of man(7).
std::string manual_page(const CLI::App& app);

}  // namespace tileloom::cli
