#pragma once

#include <string>
#include <vector>

#include "arguments.hpp"
#include "options/kinds.hpp"

// The commands by family, and the options that several families have.
namespace tileloom::cli {

/// generate, bench, check, inspect and sweep.
void add_rule_commands(CLI::App& app, Arguments& arguments);
/// new and schema.
void add_author_commands(CLI::App& app, Arguments& arguments);
/// learn and import.
void add_learning_commands(CLI::App& app, Arguments& arguments);
/// Those that start from a map.
void add_map_commands(CLI::App& app, Arguments& arguments);
void add_view_command(CLI::App& app, Arguments& arguments);

/// The project of --into is an output, unless another project is. Throws a usage error if
/// `generate` or `dress` lacks one. `inspect --why` of a map becomes `dress --why`.
void complete_outputs(Arguments& arguments);
/// Throws a usage error for a flag that would silently do nothing with this input.
void refuse_misplaced_flags(const CLI::App& command, const Arguments& arguments);
void refuse_misplaced_learning_flags(const CLI::App& command, const Arguments& arguments);

using Extensions = std::vector<std::string>;

/// ".png", the extensions of the formats that can hold any one map or `other_contents`, and
/// `others`.
Extensions map_outputs(const Extensions& others = {}, std::vector<MapContents> other_contents = {});

CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& help,
                      Command command, Arguments& arguments);
CLI::Option* add_outputs(CLI::App& app, const std::string& option, const Extensions& extensions,
                         Arguments& arguments);
CLI::Option* add_paths(CLI::App& app, const std::string& name, const std::string& help,
                       std::vector<std::filesystem::path>& paths);
void add_parameters(CLI::App& app, Arguments& arguments);
void add_saving(CLI::App& app, Arguments& arguments);
void add_rules_settings(CLI::App& app, Arguments& arguments);
void add_seed(CLI::App& app, const std::string& help, Arguments& arguments);
void add_threads(CLI::App& app, Arguments& arguments);

/// A shell's completions, or without a shell the manual page in the roff of man(7). They are
/// written from the commands' own definitions, so that they cannot fall behind.
std::string help_for(const CLI::App& app, const std::string& shell);

}  // namespace tileloom::cli
