#pragma once

#include "call.hpp"
#include "reports.hpp"

struct tileloom_rules {
    tileloom_rules(tileloom::Rules loaded, tileloom::RulesSettings given);

    tileloom::Rules rules;
    tileloom::RulesSettings settings;  ///< That they were loaded with.
    tileloom_report outline;           ///< Their warnings and steps.
    std::vector<tileloom_parameter> parameters;
    std::vector<const char*> field_names;
    tileloom_rules_info info{};
};

namespace tileloom::c {

/// Fails if the call's options are for other rules than these.
Status check_settings(const tileloom_rules& rules, const Call& call);

}  // namespace tileloom::c
