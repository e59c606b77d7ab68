#include "rules.hpp"

#include <algorithm>

#include <tileloom/formats/recipe_file.hpp>

#include "files.hpp"
#include "levels.hpp"

namespace tileloom::c {
namespace {

using LoadedRules = Result<std::unique_ptr<tileloom_rules>, RecipeError>;

RecipeError misplaced_options(const std::filesystem::path& path, const char* cause) {
    return Error(ErrorCode::invalid_input, cause, {}, {to_utf8(path)});
}

LoadedRules load_recipe_rules(const std::filesystem::path& path, const tileloom_options& options) {
    if (options.has_rule_file_settings)
        return misplaced_options(path,
                                 "wrap, subset, rooms, floor, effort, tileset and tile size are "
                                 "only for rule files, and this is a recipe");
    const auto recipe = load_recipe(path,
                                    {.size = options.generate.size,
                                     .parameters = options.generate.parameters,
                                     .endless = options.endless},
                                    reader_of(options), lister_of(options));
    if (!recipe) return recipe.error();
    return std::make_unique<tileloom_rules>(
        tileloom_rules{*recipe, options.generate, Findings(recipe->warnings())});
}

LoadedRules load_rule_file(const std::filesystem::path& path, tileloom_options options) {
    if (!options.generate.parameters.empty())
        return misplaced_options(path, "only a recipe has parameters");
    options.rules.read = reader_of(options);
    options.rules.list = lister_of(options);
    const auto file = RulesFile::load(path, options.rules);
    if (!file) return RecipeError(file.error());
    const auto art = file->load_art(options.art);
    std::vector<Diagnostic> warnings = file->warnings();
    if (art) warnings.insert(warnings.end(), art->warnings.begin(), art->warnings.end());
    return std::make_unique<tileloom_rules>(
        tileloom_rules{std::make_shared<const RuleFileWithArt>(RuleFileWithArt{*file, art}),
                       options.generate, Findings(warnings)});
}

/// Options that were left unset do not differ.
bool differ(const GenerateOptions& given, const GenerateOptions& loaded) {
    return (given.size && given.size != loaded.size) || (given.wrap && given.wrap != loaded.wrap) ||
           (given.rooms && given.rooms != loaded.rooms) ||
           (given.effort != GenerateOptions().effort && given.effort != loaded.effort) ||
           !std::ranges::includes(loaded.parameters, given.parameters);
}

Result<AnyLevel> generate_any(const tileloom_rules& rules, std::uint64_t seed,
                              const std::optional<Rect>& region, const Job& job) {
    if (const auto* recipe = std::get_if<Recipe>(&rules.source)) {
        auto level = region ? generate(*recipe, seed, *region, job) : generate(*recipe, seed, job);
        if (!level) return level.error();
        return AnyLevel(RecipeLevel{*recipe, *std::move(level)});
    }
    const auto& source = std::get<1>(rules.source);
    GenerateOptions options = rules.options;
    options.seed = seed;
    options.region = region;
    auto tiling = generate(source->file.model(), options, job);
    if (!tiling) return Error(tiling.error());
    return AnyLevel(RuleFileLevel{source, *std::move(tiling)});
}

Job job_of(const tileloom_options& options) {
    if (!options.progress.call) return {};
    std::stop_source stop;
    return {.progress =
                [progress = options.progress, stop](std::string_view stage, double done) mutable {
                    if (progress.call(progress.user, std::string(stage).c_str(), done) != 0)
                        stop.request_stop();
                },
            .stop = stop.get_token()};
}

}  // namespace
}  // namespace tileloom::c

using namespace tileloom;

tileloom_error* tileloom_rules_load(const char* path, const tileloom_options* options,
                                    tileloom_rules** rules) {
    return c::create(rules, {path}, [&]() -> c::LoadedRules {
        const auto given = c::checked_options(options);
        if (!given) return RecipeError(given.error());
        const std::filesystem::path file = path_from_utf8(path);
        return is_recipe_path(file) ? c::load_recipe_rules(file, *given)
                                    : c::load_rule_file(file, *given);
    });
}

const tileloom_finding* tileloom_rules_warnings(const tileloom_rules* rules, size_t* count) {
    return c::give_list(rules ? &rules->warnings.list() : nullptr, count);
}

int32_t tileloom_rules_are_endless(const tileloom_rules* rules) {
    const Recipe* recipe = rules ? std::get_if<Recipe>(&rules->source) : nullptr;
    return recipe != nullptr && recipe->reach() ? 1 : 0;
}

void tileloom_rules_free(tileloom_rules* rules) {
    delete rules;
}

tileloom_error* tileloom_generate(const tileloom_rules* rules, uint64_t seed,
                                  const tileloom_rect* region, const tileloom_options* options,
                                  tileloom_level** level) {
    return c::create(level, {rules}, [&]() -> Result<std::unique_ptr<tileloom_level>> {
        const auto given = c::checked_options(options);
        if (!given) return given.error();
        if (c::differ(given->generate, rules->options)) {
            return Error(
                ErrorCode::invalid_input,
                "the rules were loaded with another size, parameters, wrap, rooms or effort",
                "give these options to tileloom_rules_load");
        }
        std::optional<Rect> window;
        if (region) {
            const auto checked = c::checked_rect(*region);
            if (!checked) return checked.error();
            window = *checked;
        }
        auto made = c::generate_any(*rules, seed, window, c::job_of(*given));
        if (!made) return made.error();
        return std::make_unique<tileloom_level>(*std::move(made));
    });
}

tileloom_error* tileloom_generate_map(const char* path, uint64_t seed,
                                      const tileloom_options* options, tileloom_map** map) {
    if (map) *map = nullptr;
    tileloom_rules* rules = nullptr;
    tileloom_level* level = nullptr;
    tileloom_error* error = tileloom_rules_load(path, options, &rules);
    if (rules) error = tileloom_generate(rules, seed, nullptr, options, &level);
    if (level) error = tileloom_level_to_map(level, map);
    tileloom_level_free(level);
    tileloom_rules_free(rules);
    return error;
}
