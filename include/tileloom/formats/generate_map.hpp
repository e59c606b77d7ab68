#pragma once

#include <filesystem>

#include <tileloom/formats/files.hpp>
#include <tileloom/recipe/generate.hpp>

namespace tileloom {

/// From a recipe or a rule file to a map that can be drawn, in one call.
///
/// A recipe takes only the size, the region, the seed and the parameters, and a rule file all but
/// the parameters. Any other option is an error.
Result<Map> generate_map(const std::filesystem::path& rules, const GenerateOptions& options,
                         const Job& job = {}, const FileReader& read = read_file);

}  // namespace tileloom
