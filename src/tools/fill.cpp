#include <tileloom/tools/fill.hpp>

#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/map_files/fresh_art.hpp>

namespace tileloom {

Result<SketchReport, RecipeError> fill_map(Map& map, const std::filesystem::path& rules,
                                           const FillOptions& options, const Job& job) {
    RecipeSettings settings = settings_for_sketch(map, options.sketch);
    settings.parameters = options.parameters;
    settings.steps = options.steps;
    const auto recipe = load_recipe(rules, settings, options.read, options.list);
    if (!recipe) return recipe.error();
    const std::vector<Diagnostic>& warnings = recipe->warnings();
    auto report = fill_sketch(map, *recipe, options.sketch, job);
    if (!report) {
        RecipeError error(report.error());
        error.findings.insert(error.findings.begin(), warnings.begin(), warnings.end());
        return error;
    }
    report->warnings.insert(report->warnings.begin(), warnings.begin(), warnings.end());
    // The map has changed, so it is too late to stop.
    if (const Status fresh = formats::freshen_art(map, report->warnings); !fresh)
        return RecipeError(fresh.error());
    return *std::move(report);
}

}  // namespace tileloom
