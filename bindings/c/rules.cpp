#include "rules.hpp"

#include <algorithm>

#include "files.hpp"
#include "levels.hpp"

namespace tileloom::c {
namespace {

/// Options that were left unset do not differ.
bool differ(const RulesSettings& given, const RulesSettings& loaded) {
    const auto differs = [&](const auto& parameter) {
        const auto known = loaded.parameters.find(parameter.first);
        if (known != loaded.parameters.end()) return known->second != parameter.second;
        return parameter.first != "effort" || parameter.second != "1";
    };
    return (given.size && given.size != loaded.size) || (given.wrap && given.wrap != loaded.wrap) ||
           std::ranges::any_of(given.parameters, differs);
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
    return c::create(rules, {path}, [&]() -> Result<std::unique_ptr<tileloom_rules>, RecipeError> {
        const auto given = c::checked_options(options);
        if (!given) return RecipeError(given.error());
        RulesSettings settings = given->settings;
        settings.read = c::reader_of(*given);
        settings.list = c::lister_of(*given);
        const auto loaded = load_rules(path_from_utf8(path), settings);
        if (!loaded) return loaded.error();
        return std::make_unique<tileloom_rules>(
            tileloom_rules{*loaded, settings, c::Findings(loaded->info().warnings)});
    });
}

const tileloom_finding* tileloom_rules_warnings(const tileloom_rules* rules, size_t* count) {
    return c::give_list(rules ? &rules->warnings.list() : nullptr, count);
}

int32_t tileloom_rules_are_endless(const tileloom_rules* rules) {
    return rules != nullptr && rules->rules.info().is_endless ? 1 : 0;
}

void tileloom_rules_free(tileloom_rules* rules) {
    delete rules;
}

tileloom_error* tileloom_generate(const tileloom_rules* rules, uint64_t seed,
                                  const tileloom_rect* region, const tileloom_options* options,
                                  tileloom_level** level) {
    return c::create(level, {rules}, [&]() -> Result<std::unique_ptr<tileloom_level>, RecipeError> {
        const auto given = c::checked_options(options);
        if (!given) return RecipeError(given.error());
        if (c::differ(given->settings, rules->settings)) {
            return RecipeError(
                {ErrorCode::invalid_input,
                 "the rules were loaded with another size, parameters, wrap, rooms or effort",
                 "give these options to tileloom_rules_load"});
        }
        const auto window = c::checked_rect(region ? *region : tileloom_rect{});
        if (!window) return RecipeError(window.error());
        const Job job = c::job_of(*given);
        const auto made =
            region ? rules->rules.generate(seed, *window, job) : rules->rules.generate(seed, job);
        if (!made) return made.error();
        return std::make_unique<tileloom_level>(*made);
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
