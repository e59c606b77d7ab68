#pragma once

#include <initializer_list>
#include <vector>

#include <tileloom/rules/blocking.hpp>

#include "language/value.hpp"

// How a recipe spells what a rule does. Each list of keys comes with the function that reads it.
namespace tileloom::recipe {

std::vector<Key> joined_keys(std::initializer_list<std::vector<Key>> lists);

/// A marker type, or types with their weights. Any may be "none".
Type marker_choice();
bool names_no_marker(const Value& choice);
/// Gives the subject a type and runs `then`, or else runs `if_none`.
rules::Action read_marker_choice(const Value& choice, const rules::Action& then,
                                 const rules::Action& if_none);

/// Those that move a marker and fill it in.
std::vector<Key> marker_change_keys();
std::vector<rules::Action> read_marker_changes(const Value& record);
/// Places a new marker of the type that `choice` gives, changed as `record` says.
rules::Action read_new_marker(const Value& choice, const Value& record,
                              const rules::Action& if_none);

std::vector<Key> footprint_keys();
rules::Footprint read_footprint(const Value& record, rules::Tag region);

Key do_key();
/// All of the actions happen, or none.
rules::Action read_do(const Value& actions);

}  // namespace tileloom::recipe
