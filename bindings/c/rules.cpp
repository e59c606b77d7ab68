#include "rules.hpp"

#include <algorithm>

#include "levels.hpp"

namespace tileloom::c {

Status check_settings(const tileloom_rules& rules, const Call& call) {
    const RulesSettings& given = call.options.settings;
    const RulesSettings& loaded = rules.settings;
    const auto differs = [&](const auto& parameter) {
        const auto known = loaded.parameters.find(parameter.first);
        if (known != loaded.parameters.end()) return known->second != parameter.second;
        return std::ranges::none_of(rules.rules.info().parameters, [&](const auto& usual) {
            return usual.name == parameter.first && usual.value == parameter.second;
        });
    };
    if ((given.size && given.size != loaded.size) || (given.wrap && given.wrap != loaded.wrap) ||
        std::ranges::any_of(given.parameters, differs)) {
        return Error(ErrorCode::invalid_input,
                     "the rules were loaded with another size, wrap or parameters",
                     "give these options to tileloom_rules_load");
    }
    return {};
}

}  // namespace tileloom::c

using namespace tileloom;

tileloom_rules::tileloom_rules(Rules loaded, RulesSettings given)
    : rules(std::move(loaded)), settings(std::move(given)) {
    const RulesInfo& about = rules.info();
    outline.findings = c::Findings(about.warnings);
    for (const auto& step : about.steps) outline.add_step(step.name, step.where);
    for (const auto& [name, value] : about.parameters)
        parameters.push_back({name.c_str(), value.c_str()});
    for (const std::string& name : about.field_names) field_names.push_back(name.c_str());
    info = {about.summary.c_str(),
            parameters.data(),
            outline.steps.data(),
            field_names.data(),
            static_cast<std::int32_t>(parameters.size()),
            static_cast<std::int32_t>(outline.steps.size()),
            static_cast<std::int32_t>(field_names.size()),
            about.size.width,
            about.size.height};
}

tileloom_error* tileloom_rules_load(const char* path, const tileloom_options* options,
                                    tileloom_rules** rules) {
    using Made = Result<std::unique_ptr<tileloom_rules>, RecipeError>;
    return c::create(rules, {path}, options, [&](c::Call& call) -> Made {
        RulesSettings settings = call.options.settings;
        settings.read = call.read;
        settings.list = call.list;
        const auto loaded = load_rules(path_from_utf8(path), settings);
        if (!loaded) return loaded.error();
        return std::make_unique<tileloom_rules>(*loaded, call.options.settings);
    });
}

const tileloom_finding* tileloom_rules_warnings(const tileloom_rules* rules, size_t* count) {
    return tileloom_report_findings(rules ? &rules->outline : nullptr, count);
}

int32_t tileloom_rules_are_endless(const tileloom_rules* rules) {
    return rules != nullptr && rules->rules.info().is_endless ? 1 : 0;
}

const tileloom_rules_info* tileloom_rules_describe(const tileloom_rules* rules) {
    return rules ? &rules->info : nullptr;
}

void tileloom_rules_free(tileloom_rules* rules) {
    delete rules;
}

tileloom_error* tileloom_generate(const tileloom_rules* rules, uint64_t seed,
                                  const tileloom_rect* region, const tileloom_options* options,
                                  tileloom_level** level) {
    using Made = Result<std::unique_ptr<tileloom_level>, RecipeError>;
    return c::create(level, {rules}, options, [&](c::Call& call) -> Made {
        const Status same = c::check_settings(*rules, call);
        const auto window = same ? c::optional_rect(region) : same.error();
        if (!window) return RecipeError(window.error());
        const auto made = region ? rules->rules.generate(seed, **window, call.job)
                                 : rules->rules.generate(seed, call.job);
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
