#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/pools.hpp>

#include "steps/step.hpp"

namespace tileloom::recipe {
namespace {

void compile_field(const Step& step) {
    const rules::Field field = step["field"].field();
    const Term value = step["value"].term();
    const Term where = step["where"].term();
    step.add(rules::store_field(step.name, field, value.as_filter(), where.matcher));
    if (Name* name = step.scope.find(step["field"].text())) {
        Range& range = name->range;
        range = where.constant == 1 && !step.scope.skipping ? value.range : range.with(value.range);
    }
}

}  // namespace

std::vector<StepKind> cell_steps() {
    const Key where{"where", Is::condition, "The cells that it applies to.", "true"};
    return {
        {{{"set", Is::new_tag, "Gives cells a tag. Those that have it already keep it.", required},
          where},
         "- set: land\n  where: height > 0.45",
         [](const Step& step) {
             const rules::Tag tag = step["set"].tag();
             const rules::Matcher cells = step["where"].condition();
             step.notes().condition = cells;
             step.add(rules::set_tag(step.name, tag, cells));
         },
         {.follows_formula = true, .sets = true}},
        {{{"clear", Is::tag, "Takes a tag from cells.", required}, where},
         "- clear: land\n  where: neighbours(land) < 3",
         [](const Step& step) {
             const rules::Tag tag = step["clear"].tag();
             const rules::Matcher cells = step["where"].condition();
             step.notes().condition = cells;
             step.add(rules::clear_tag(step.name, tag, rules::Matcher(tag) && cells));
         },
         {.follows_formula = true, .clears = true}},
        {{{"field", Is::new_field,
           "Stores a number in each cell, as things stand at this step. A new field starts at 0.",
           required},
          {"value", Is::filter, "What to store.", required},
          where},
         "- field: shade\n  value: blur(land, 3)",
         compile_field,
         {.follows_formula = true}},
        {{{"pool", Is::new_tag,
           "For a side view: fills hollows from the bottom up, as far as nothing would run off.",
           required},
          {"over", Is::condition, "The open cells.", required},
          {"where", Is::condition, "A row of a pool is filled only if this holds all along it.",
           "true"},
          {"depth", whole_from(1, 4096), "The most rows in a pool.", "3"},
          {"width", whole_from(1, 4096), "The most cells in one of its rows.", "16"}},
         "- pool: water\n  over: air\n  depth: 2",
         [](const Step& step) {
             step.add(rules::fill_pools(step.name, {step["pool"].tag(), step["over"].condition(),
                                                    step["where"].condition(),
                                                    step["depth"].whole(), step["width"].whole()}));
         }},
    };
}

}  // namespace tileloom::recipe
