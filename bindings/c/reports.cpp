#include "reports.hpp"

namespace tileloom::c {

std::unique_ptr<tileloom_report> make_report(std::vector<Diagnostic> findings, std::string text) {
    return std::make_unique<tileloom_report>(
        tileloom_report{Findings(std::move(findings)), std::move(text)});
}

std::string as_lines(std::span<const std::string> texts) {
    std::string lines;
    for (const std::string& text : texts) lines.append(lines.empty() ? "" : "\n").append(text);
    return lines;
}

}  // namespace tileloom::c

using namespace tileloom;

tileloom_step& tileloom_report::add_step(const std::string& name, const SourceLocation& where,
                                         std::span<const std::string> changes) {
    const auto keep = [&](std::string one) {
        return step_texts.emplace_back(std::move(one)).c_str();
    };
    return steps.emplace_back(tileloom_step{.name = keep(name),
                                            .file = keep(where.file),
                                            .changes = keep(c::as_lines(changes)),
                                            .line = static_cast<std::int32_t>(where.line),
                                            .column = static_cast<std::int32_t>(where.column)});
}

const tileloom_finding* tileloom_report_findings(const tileloom_report* report, size_t* count) {
    return c::give_list(report ? &report->findings.list() : nullptr, count);
}

const char* tileloom_report_text(const tileloom_report* report) {
    return report ? report->text.c_str() : "";
}

const tileloom_step* tileloom_report_steps(const tileloom_report* report, size_t* count) {
    return c::give_list(report ? &report->steps : nullptr, count);
}

const tileloom_sweep_info* tileloom_report_sweep(const tileloom_report* report) {
    return report ? &report->sweep : nullptr;
}

const uint8_t* tileloom_report_png(const tileloom_report* report, size_t* size) {
    if (size) *size = report ? report->png.size() : 0;
    return report ? reinterpret_cast<const uint8_t*>(report->png.data()) : nullptr;
}

void tileloom_report_free(tileloom_report* report) {
    delete report;
}
