#pragma once

#include <tileloom/formats/files.hpp>
#include <tileloom/recipe/sketch.hpp>

namespace tileloom {

struct FillOptions {
    SketchOptions sketch;
    std::map<std::string, std::string> parameters;  ///< As in `RecipeSettings`.
    FileReader read = read_file;
    FolderLister list;              ///< As in `LoadOptions`.
    std::vector<CustomStep> steps;  ///< As in `RecipeSettings`.
};

/// Loads a recipe or a rule file for this map, and completes the map as `fill_sketch` does. Then
/// its auto-layers follow. The rules' own warnings come first, in the report or among the error's
/// findings.
Result<SketchReport, RecipeError> fill_map(Map& map, const std::filesystem::path& rules,
                                           const FillOptions& options = {}, const Job& job = {});

}  // namespace tileloom
