
#include <tileloom/core/text.hpp>
#include <tileloom/rules/matchers.hpp>

#include "steps/markers/rule_keys.hpp"
#include "steps/step.hpp"

namespace tileloom::recipe {
namespace {

/// A step with a list of rules may have `where`, but no other key of a single rule.
void refuse_keys_of_one_rule(const Step& step, const std::vector<Key>& keys) {
    for (const Key& key : std::span(keys).subspan(1)) {
        if (key.name != "where" && step.has(key.name))
            step[key.name].fail(in_quotes(key.name) + " belongs inside one of the listed rules");
    }
}

void compile_place(const Step& step) {
    rules::PlacementRules settings;
    const Value subject = step["place"];
    if (subject.type().kind == Is::list) {
        refuse_keys_of_one_rule(step, placement_rule_keys());
        const rules::Matcher where =
            step.has("where") ? step["where"].condition() : rules::Matcher();
        for (const Value& item : subject.items()) {
            rules::PlacementRule& rule = settings.rules.emplace_back(read_placement_rule(item));
            if (step.has("where")) rule.where = where && rule.where;
        }
    } else {
        settings.rules.push_back(read_placement_rule(step));
    }
    if (step.has("count")) {
        settings.times = step["count"].whole();
        step.notes().rolls_dice = true;
    }
    settings.shuffle_rules = step["shuffle"].flag();
    settings.resolution = step["resolution"].whole();
    settings.live = step["live"].flag();
    step.add(rules::place_by_rules(step.name, std::move(settings)));
}

StepKind place_kind() {
    std::vector<Key> keys = joined<Key>({
        placement_rule_keys(),
        {{"count", whole_from(0, 1'000'000),
          "Fires this many times in random cells, or fewer if matches run out. Needs a finite "
          "map."},
         {"shuffle", Is::flag, "Each cell tries the listed rules in its own order.", "false"},
         {"resolution", whole_from(1, 16), "Tries this many places along each side of a cell.",
          "1"},
         live_key()},
    });
    keys.front().type.parts.push_back(list_of(record_of(placement_rule_keys())));
    keys.front().about =
        "Puts a marker in each matching cell: a type, types with their weights, or none for a rule "
        "that has only its `do`. It can also be a list of rules, all of which are tried in each "
        "cell.";
    return {std::move(keys),
            R"(- place: torch
  pattern: |
    ###
    .@.
  legend: {"#": not floor, ".": floor, "@": floor}
  rotate: true
  where: not near(torch, 5)
  do: {set: lit}
- place: {barrel: 3, crate: 1}
  where: floor
  count: 12
  do: {block: walkable}
)",
            compile_place,
            {.only_adds_markers = true, .runs_rules = true, .places_gates = true}};
}

Type further_processing_rule() {
    std::vector<Key> keys = processing_rule_keys();
    keys.erase(keys.begin());
    return record_of(std::move(keys));
}

void compile_process(const Step& step) {
    const rules::MarkerMatcher markers = step["process"].markers();
    std::vector<rules::ProcessingRule> list;
    if (step.has("rules")) {
        refuse_keys_of_one_rule(step, processing_rule_keys());
        const rules::MarkerTest where =
            step.has("where") ? step["where"].condition() : rules::MarkerTest();
        for (const Value& item : step["rules"].items()) {
            rules::ProcessingRule& rule = list.emplace_back(read_processing_rule(item, markers));
            rule.where = where && rule.where;
        }
    } else {
        list.push_back(read_processing_rule(step, markers));
    }
    step.add(rules::process_markers(step.name, std::move(list)));
}

StepKind process_kind() {
    return {joined<Key>({processing_rule_keys(),
                         {{"rules", list_of(further_processing_rule()),
                           "Several rules, tried in order until one consumes the marker."}}}),
            R"(- process: tree
  rules:
    - {where: height > 0.8, into: pine}
    - {into: {oak: 3, birch: 1, none: 1}, record: {age: 100 * random()}}
)",
            compile_process,
            {.runs_rules = true, .places_gates = true}};
}

void compile_block(const Step& step) {
    rules::MarkerMatcher markers = step["block"].markers();
    rules::Footprint footprint = read_footprint(step, step["tag"].tag());
    footprint.turns = step["rotate"].flag();
    step.add(rules::block_under_markers(step.name, std::move(markers), std::move(footprint)));
}

StepKind block_kind() {
    return {
        joined<Key>({{{"block", Is::markers,
                       "Makes these markers solid, and drops those that might cut the level in "
                       "two, or cover a start, a door, a key or a picked marker. A footprint of "
                       "several cells needs a finite map.",
                       required},
                      {"tag", Is::tag, "The tag that is cleared under them.", "walkable"},
                      {"rotate", Is::flag, "The footprint turns as the marker faces.", "false"}},
                     footprint_keys()}),
        "- block: [barrel, crate]\n- {block: table, footprint: 2x1, test: exact}\n",
        compile_block,
        {.never_splits = true, .drops_markers = true}};
}

}  // namespace

std::vector<StepKind> marker_steps() {
    return {place_kind(), process_kind(), block_kind()};
}

}  // namespace tileloom::recipe
