#include <tileloom/generator/inspect.hpp>
#include <tileloom/tools/picture.hpp>

#include "levels.hpp"

namespace tileloom::c {
namespace {

MadeReport report_of(Result<Drawing> drawing, std::int32_t zoom, const Job& job) {
    if (!drawing) return drawing.error();
    auto report = make_report(std::move(drawing->warnings), as_lines(drawing->captions));
    const auto append = [&](std::string_view bytes) {
        report->png += bytes;
        return Status();
    };
    if (const Status written = write_enlarged(drawing->image, zoom, append, job); !written)
        return written.error();
    return report;
}

void add_sweep_info(const SweepReport& swept, tileloom_report& report) {
    std::vector<Diagnostic> causes;
    causes.reserve(swept.failures.size());
    for (const auto& [seed, error] : swept.failures) causes.push_back(error);
    report.failure_findings = Findings(std::move(causes));
    auto finding = report.failure_findings.list().begin();
    for (const auto& [seed, error] : swept.failures)
        report.failures.push_back({seed, *finding++, number_of(error.code)});
    report.sweep = {report.failures.data(), static_cast<std::int32_t>(report.failures.size()),
                    static_cast<std::int32_t>(swept.retried),
                    static_cast<std::int32_t>(swept.most_retries)};
}

/// As `create`, for work on rules that were loaded with the call's settings.
template <typename Handle, typename Work>
tileloom_error* from_rules(Handle** handle, const tileloom_rules* rules, const void* needed,
                           const tileloom_options* options, Work work) {
    return create(handle, {rules, needed}, options, [&](Call& call) {
        const Status same = check_settings(*rules, call);
        return same ? work(call) : same.error();
    });
}

}  // namespace
}  // namespace tileloom::c

using namespace tileloom;

tileloom_error* tileloom_check(const char* path, const tileloom_options* options,
                               tileloom_report** report) {
    return c::create(report, {path}, options, [&](c::Call& call) -> c::MadeReport {
        RulesSettings settings = call.options.settings;
        settings.read = call.read;
        settings.list = call.list;
        auto findings = check_rules(path_from_utf8(path), settings);
        if (!findings) return findings.error();
        return c::make_report(*std::move(findings));
    });
}

tileloom_error* tileloom_sweep(const tileloom_rules* rules, uint64_t first_seed, int32_t runs,
                               int32_t contact_sheet, const tileloom_options* options,
                               tileloom_report** report) {
    return c::from_rules(report, rules, rules, options, [&](c::Call& call) -> c::MadeReport {
        const auto count = static_cast<std::uint32_t>(std::max(runs, 0));
        auto swept = sweep(rules->rules, {first_seed, count, contact_sheet != 0}, call.job);
        if (!swept) return swept.error();
        auto made =
            swept->contact_sheet
                ? c::report_of(Drawing{*std::move(swept->contact_sheet), {}, swept->warnings}, 1,
                               call.job)
                : c::make_report(swept->warnings);
        if (made) c::add_sweep_info(*swept, **made);
        return made;
    });
}

tileloom_error* tileloom_inspect(const tileloom_rules* rules, uint64_t seed,
                                 const tileloom_options* options, tileloom_level** level) {
    using Made = Result<std::unique_ptr<tileloom_level>>;
    return c::from_rules(level, rules, rules, options, [&](c::Call& call) -> Made {
        auto inspection = inspect_level(rules->rules, seed, call.job);
        if (!inspection) return inspection.error();
        auto made = std::make_unique<tileloom_level>(inspection->level);
        made->inspected = std::move(inspection->warnings);
        return made;
    });
}

tileloom_error* tileloom_explain_cell(const tileloom_rules* rules, uint64_t seed, int32_t x,
                                      int32_t y, const tileloom_options* options,
                                      tileloom_report** report) {
    return c::from_rules(report, rules, rules, options, [&](c::Call& call) -> c::MadeReport {
        const auto explanation = explain_cell(rules->rules, seed, {x, y}, call.job);
        if (!explanation) return explanation.error();
        auto made = c::make_report(explanation->warnings);
        for (const auto& step : explanation->steps)
            made->add_step(step.name, step.where, step.changes);
        return made;
    });
}

tileloom_error* tileloom_draw_step(const tileloom_rules* rules, uint64_t seed, const char* step,
                                   const tileloom_options* options, tileloom_report** report) {
    return c::from_rules(report, rules, step, options, [&](c::Call& call) {
        return c::report_of(draw_step(rules->rules, seed, step, call.job), call.options.zoom,
                            call.job);
    });
}

tileloom_error* tileloom_draw_expression(const tileloom_rules* rules, uint64_t seed,
                                         const char* expression, const tileloom_options* options,
                                         tileloom_report** report) {
    return c::from_rules(report, rules, expression, options, [&](c::Call& call) {
        return c::report_of(draw_expression(rules->rules, seed, expression, call.job),
                            call.options.zoom, call.job);
    });
}

tileloom_error* tileloom_draw_tile_faults(const tileloom_rules* rules, tileloom_report** report) {
    return c::create(report, {rules},
                     [&] { return c::report_of(draw_tile_faults(rules->rules), 1, {}); });
}

tileloom_error* tileloom_recipe_schema(tileloom_report** report) {
    return c::create(report, {}, [] { return c::MadeReport(c::make_report({}, recipe_schema())); });
}

tileloom_error* tileloom_recipe_reference(tileloom_report** report) {
    return c::create(report, {},
                     [] { return c::MadeReport(c::make_report({}, recipe_reference())); });
}
