#pragma once

#include <vector>

#include <tileloom/rules/placement.hpp>

#include "language/value.hpp"

// How a recipe spells marker rules, in the steps `place` and `process` and inside themes.
namespace tileloom::recipe {

/// The first key is `place`.
std::vector<Key> placement_rule_keys();
rules::PlacementRule read_placement_rule(const Value& rule);
Key live_key();

/// The first key is `process`, which the caller reads.
std::vector<Key> processing_rule_keys();
rules::ProcessingRule read_processing_rule(const Value& rule, rules::MarkerMatcher markers);

}  // namespace tileloom::recipe
