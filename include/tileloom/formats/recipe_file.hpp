#pragma once

#include <filesystem>

#include <tileloom/formats/files.hpp>
#include <tileloom/recipe/recipe.hpp>

namespace tileloom {

/// Whether it ends in .yaml or .yml, in any case.
bool is_recipe_path(const std::filesystem::path& path);

/// Reads a YAML recipe and all that it refers to, art included, and compiles it. Nothing is read
/// later, and every fault that can be found without generating is found here.
/// For a sketch, `path` may also be a rule file. `list` is as in `LoadOptions`.
Result<Recipe, RecipeError> load_recipe(const std::filesystem::path& path,
                                        const RecipeSettings& settings = {},
                                        const FileReader& read = read_file,
                                        const FolderLister& list = {});

}  // namespace tileloom
