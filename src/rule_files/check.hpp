#pragma once

#include "rules_source.hpp"

namespace tileloom::formats {

/// Errors first, then warnings.
std::vector<Diagnostic> check_rules(const RulesSource& source);

}  // namespace tileloom::formats
