#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include <tileloom/formats/rules_file.hpp>

#include "exit_status.hpp"

namespace tileloom::cli {

enum class Command : std::uint8_t { generate, bench, check };

struct Arguments {
    Command command = Command::generate;
    std::filesystem::path rules;
    RulesOptions rules_options;
    ArtOptions art;
    GenerateOptions generate;
    bool seed_given = false;
    std::optional<std::uint32_t> threads;
    std::vector<std::filesystem::path> outputs;
    std::uint32_t runs = 10;
    bool quiet = false;
    bool json = false;
    bool strict = false;
};

/// Gives an exit status instead once it has printed the help, the version or a usage error.
Result<Arguments, Exit> parse_arguments(int argc, const char* const* argv);

}  // namespace tileloom::cli
