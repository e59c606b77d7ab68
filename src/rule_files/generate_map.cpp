#include <tileloom/formats/generate_map.hpp>

#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/formats/rules_file.hpp>

namespace tileloom {
namespace {

bool has_solver_options(const GenerateOptions& options) {
    const GenerateOptions usual;
    const auto& [pins, allowed, weights, borders, weight_map, counts, walks] = options.constraints;
    const bool is_free = pins.empty() && allowed.empty() && weights.empty() &&
                         weight_map.tables.empty() && counts.empty() && walks.empty() &&
                         borders == usual.constraints.borders;
    return !is_free || options.wrap || options.rooms || options.order != usual.order ||
           options.effort != usual.effort;
}

Result<Map> map_from_recipe(const std::filesystem::path& path, const GenerateOptions& options,
                            const Job& job, const FileReader& read) {
    if (has_solver_options(options)) {
        return Error(ErrorCode::invalid_input,
                     "wrap, rooms, order, effort and constraints are only for rule files",
                     "say it in the recipe's wfc step", {to_utf8(path)});
    }
    const auto recipe = load_recipe(path,
                                    {.size = options.size,
                                     .parameters = options.parameters,
                                     .endless = options.region.has_value()},
                                    read);
    if (!recipe) return Error(recipe.error());
    const auto level = options.region ? generate(*recipe, options.seed, *options.region, job)
                                      : generate(*recipe, options.seed, job);
    return level ? to_map(*recipe, *level, job) : level.error();
}

}  // namespace

Result<Map> generate_map(const std::filesystem::path& rules, const GenerateOptions& options,
                         const Job& job, const FileReader& read) {
    if (is_recipe_path(rules)) return map_from_recipe(rules, options, job, read);
    const auto file = RulesFile::load(rules, {.read = read});
    if (!file) return file.error();
    const auto art = file->load_art();
    if (!art) return art.error();
    const auto tiling = generate(file->model(), options, job);
    if (!tiling) return tiling.error();
    return to_map(file->model(), *tiling, art->tileset, job);
}

}  // namespace tileloom
