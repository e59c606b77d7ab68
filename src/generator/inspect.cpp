#include <tileloom/generator/inspect.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>

#include <tileloom/generator/engine.hpp>

namespace tileloom {

std::vector<Diagnostic> generator::idle_steps(const RulesInfo& rules,
                                              std::span<const std::uint64_t> counts) {
    std::vector<Diagnostic> warnings;
    for (std::size_t index = 0; index < counts.size(); ++index) {
        const Recipe::Step& step = rules.steps[index];
        if (counts[index] != 0 || step.quiet) continue;
        warnings.push_back({.where = step.where,
                            .message = "the step " + in_quotes(step.name) + " matched nothing",
                            .hint = "if that is no surprise, give it \"quiet: true\"",
                            .severity = Severity::warning});
    }
    return warnings;
}

Result<std::vector<Diagnostic>> check_rules(const std::filesystem::path& path,
                                            const RulesSettings& settings) {
    const auto rules = load_rules(path, settings);
    if (rules) return rules->check();
    if (rules.error().code != ErrorCode::invalid_input) return rules.error();
    return rules.error().findings;
}

Result<Inspection> inspect_level(const Rules& rules, std::uint64_t seed, const Job& job) {
    auto inspection = rules.engine().inspect(seed, job);
    if (!inspection) return inspection;
    for (Diagnostic& warning : inspection->level.warnings())
        inspection->warnings.push_back(std::move(warning));
    return inspection;
}

Result<Explanation> explain_cell(const Rules& rules, std::uint64_t seed, Point cell,
                                 const Job& job) {
    const Size size = rules.info().size;
    if (!Rect::at({}, size).contains(cell))
        return Error(ErrorCode::invalid_input,
                     "cell " + to_string(cell) + " is outside the " + to_string(size) + " map");
    return rules.engine().explain(seed, cell, job);
}

Result<Drawing> draw_step(const Rules& rules, std::uint64_t seed, const std::string& step,
                          const Job& job) {
    std::vector<std::string_view> names;
    for (const Recipe::Step& known : rules.info().steps) {
        if (step == known.name || step == std::to_string(names.size() + 1))
            return rules.engine().draw_step(seed, names.size(), job);
        names.push_back(known.name);
    }
    return Error(ErrorCode::invalid_input, "there is no step " + in_quotes(step),
                 suggest(step, names), {to_utf8(rules.info().path)});
}

Result<Drawing> draw_expression(const Rules& rules, std::uint64_t seed,
                                const std::string& expression, const Job& job) {
    RulesSettings settings = rules.engine().settings;
    settings.probes = {expression};
    const auto probed = load_rules(rules.info().path, settings);
    const auto inspection = probed ? probed->engine().inspect(seed, job) : probed.error();
    if (!inspection) return inspection.error();

    const rules::Raster<float>& values = inspection->level.probes().front();
    const auto [lowest, highest] = std::ranges::minmax(values.cells());
    // Weights and tags keep their own scale, so that their pictures can be used as they are.
    const float low = std::min(lowest, 0.0F);
    const float high = std::max(highest, 1.0F);
    return Drawing{
        picture_of_field(values, low, high),
        {fmt::format("It runs from {:.4g} to {:.4g}. Black is {:.4g} and white is {:.4g}.", lowest,
                     highest, low, high)},
        inspection->warnings};
}

}  // namespace tileloom
