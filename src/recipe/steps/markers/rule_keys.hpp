#pragma once

#include <initializer_list>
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

// How a recipe spells what a rule does. Each list of keys comes with the function that reads it.

/// A marker type, or types with their weights. Any may be "none".
Type marker_choice();
bool names_no_marker(const Value& choice);
/// An action that gives a marker the chosen type and runs `then`, or runs `if_none` for "none".
rules::Action read_marker_choice(const Value& choice, const rules::Action& then,
                                 const rules::Action& if_none);

/// The keys that move a marker and set its contents.
std::vector<Key> marker_change_keys();
std::vector<rules::Action> read_marker_changes(const Value& record);
/// Places a new marker of the type that `choice` gives, changed as `record` says.
rules::Action read_new_marker(const Value& choice, const Value& record,
                              const rules::Action& if_none);

std::vector<Key> footprint_keys();
rules::Footprint read_footprint(const Value& record, rules::Tag region);

Key do_key();
/// One action that does all of the listed actions, or none.
rules::Action read_do(const Value& actions);

}  // namespace tileloom::recipe
