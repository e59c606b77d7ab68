#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "errors.hpp"

/// C structures, and all that they point to.
struct tileloom_report {
    /// The reference is valid until the next call.
    tileloom_step& add_step(const std::string& name, const tileloom::SourceLocation& where,
                            std::span<const std::string> changes = {});

    tileloom::c::Findings findings;
    std::string text;
    std::string png;
    std::vector<tileloom_step> steps;
    std::deque<std::string> step_texts;
    std::vector<tileloom_failure> failures;
    tileloom::c::Findings failure_findings;
    tileloom_sweep_info sweep{};
};

namespace tileloom::c {

using MadeReport = Result<std::unique_ptr<tileloom_report>>;

std::unique_ptr<tileloom_report> make_report(std::vector<Diagnostic> findings,
                                             std::string text = {});
/// With no final newline.
std::string as_lines(std::span<const std::string> texts);

}  // namespace tileloom::c
