
#include <tileloom/core/text.hpp>
#include <tileloom/rules/automaton.hpp>
#include <tileloom/rules/distance.hpp>
#include <tileloom/rules/join.hpp>
#include <tileloom/rules/prune.hpp>

#include "steps/step.hpp"

namespace tileloom::recipe {
namespace {

void compile_automaton(const Step& step) {
    rules::Automaton settings;
    settings.tag = step["automaton"].tag();
    if (const auto rule = rules::AutomatonRule::parse(step["rule"].text())) {
        settings.rule = *rule;
    } else {
        step["rule"].fail(in_quotes(step["rule"].text()) + " is not an automaton's rule",
                          "write B, digits from 0 to 8, /S and more digits, as in B678/S45678");
    }
    if (step.has("fill")) settings.fill = step["fill"].filter();
    settings.rounds = step["rounds"].whole();
    settings.where = step["where"].condition();
    settings.outside_is_set = step["outside"].flag();
    settings.in_place = step["in_place"].flag();
    step.add(rules::run_automaton(step.name, std::move(settings)));
}

StepKind automaton_kind() {
    return {
        {{"automaton", Is::new_tag,
          "Grows and smooths a tag in rounds, by how many of each cell's eight neighbours have it. "
          "Noise becomes caves, and ragged shores become round.",
          required},
         {"rule", Is::text,
          "After B, the numbers of neighbours with which a cell gains the tag; after S, those with "
          "which it keeps it.",
          "B678/S45678"},
         {"fill", Is::filter,
          "The chance that a cell starts with the tag. Without it, the tag starts as it is."},
         {"rounds", whole_from(0, rules::Automaton::max_rounds), "More give smoother shapes.", "4"},
         {"where", Is::condition,
          "The cells that may change. The others stay as they are, and still count as neighbours.",
          "true"},
         {"outside", Is::flag, "Whether cells beyond the map's edge count as having the tag.",
          "false"},
         {"in_place", Is::flag,
          "Each cell sees the changes before it in the same round, which settles sooner. It needs "
          "a finite map.",
          "false"}},
        "- automaton: floor\n"
        "  fill: 0.57\n"
        "  rounds: 6\n"
        "  where: border > 0\n",
        compile_automaton,
        {.grows = true}};
}

void compile_distance(const Step& step) {
    const rules::Field field = step["distance"].field();
    const rules::Matcher from = step["from"].condition();
    const rules::Matcher over = step["over"].condition();
    std::optional<std::int32_t> limit;
    if (step.has("limit")) limit = step["limit"].whole();
    std::optional<float> unreached;
    if (step.has("unreached")) unreached = static_cast<float>(step["unreached"].number());
    if (Name* name = step.scope.find(step["distance"].text()))
        name->range = name->range.with({unreached.value_or(0), unreached.value_or(0)});

    if (!step["straight"].flag()) {
        step.add(rules::walking_distance(step.name, {field, from, over, limit, unreached}));
        return;
    }
    if (!limit) step["straight"].fail("a straight distance needs a limit", "add \"limit: 16\"");
    if (step.has("over"))
        step["over"].fail("a straight distance crosses every cell",
                          R"(leave out "over" or "straight")");
    step.add(rules::straight_distance(step.name, {field, from, limit.value_or(0), unreached}));
}

StepKind distance_kind() {
    return {
        {{"distance", Is::new_field,
          "Stores how far each cell is from the nearest source, in steps from side to side.",
          required},
         {"from", Is::condition, "The sources, which get 0: a tag, a marker type or any condition.",
          required},
         {"over", Is::condition, "The cells that can be crossed.", "true"},
         {"straight", Is::flag,
          "Measures in a straight line instead, which gives round bands, as for a shore. It needs "
          "a `limit`.",
          "false"},
         {"limit", whole_from(0, rules::max_reach),
          "Cells further away count as unreached. Without it, the step needs a finite map."},
         {"unreached", Is::number,
          "What unreached cells hold. By default it is one more than the limit, or 65535 without "
          "one."}},
        "- distance: depth\n"
        "  from: land\n"
        "  straight: true\n"
        "  limit: 8\n",
        compile_distance};
}

void compile_prune(const Step& step) {
    rules::Prune settings;
    settings.tag = step["prune"].tag();
    settings.smaller_than = step["smaller_than"].whole();
    if (step.has("without")) settings.without = step["without"].condition();
    settings.keep_largest = step["keep_largest"].flag();
    settings.holes = step["holes"].flag();
    if (!step.has("smaller_than") && !step.has("without") && !step.has("keep_largest"))
        step["prune"].fail("this does not say which regions go",
                           R"(add "smaller_than", "without" or "keep_largest")");
    step.add(rules::prune_regions(step.name, std::move(settings)));
}

StepKind prune_kind() {
    return {
        {{"prune", Is::tag,
          "Removes whole regions of a tag. A region is a group of cells joined by their sides.",
          required},
         {"smaller_than", whole_from(0, static_cast<std::int32_t>(rules::Board::max_cells)),
          "Regions with fewer cells go.", "0"},
         {"without", Is::condition,
          "Regions in which no cell meets this go, such as those without the start. It needs a "
          "finite map."},
         {"keep_largest", Is::flag,
          "Of the regions that are left, only the largest stays. It needs a finite map.", "false"},
         {"holes", Is::flag,
          "Judges the regions that lack the tag instead, and fills those that go: puddles in land, "
          "specks of rock in a cave.",
          "false"}},
        "- prune: floor\n"
        "  smaller_than: 12\n",
        compile_prune,
        {.never_splits = true}};
}

void compile_join(const Step& step) {
    rules::Join settings;
    settings.tag = step["join"].tag();
    settings.where = step["where"].condition();
    settings.width = step["width"].whole();
    settings.cost = step["cost"].filter();
    settings.turn_cost = step["turn_cost"].number();
    settings.loops = step["loops"].number();
    if (step.has("tag")) settings.dug = step["tag"].tag();
    step.notes().promises.emplace_back(RegionPromise{settings.tag, settings.tag});
    step.add(rules::join_regions(step.name, std::move(settings)));
}

StepKind join_kind() {
    return {
        {{"join", Is::tag,
          "Digs the cheapest tunnels that make one region of a tag. If a region is shut in, the "
          "recipe tries again. It needs a finite map.",
          required},
         {"where", Is::condition, "The cells that may be dug.", "true"},
         {"width", whole_from(1, rules::Join::max_width),
          "Of the tunnels. They are narrower only where `where` leaves no good way round.", "1"},
         {"cost", Is::filter,
          "Of digging a cell, from 1/16 to 256. Noise makes tunnels wander, as in a cave.", "1"},
         {"turn_cost", number_from(0, rules::Join::max_cost),
          "The cost of a bend. About 4 gives straight corridors, as in a dungeon.", "0"},
         {"loops", number_from(0, 1),
          "The share of the other pairs of neighbouring regions that get a tunnel too, nearest "
          "first.",
          "0"},
         {"tag", Is::new_tag, "A further tag for the cells that are dug."}},
        "- join: floor\n"
        "  where: border > 0\n"
        "  width: 2\n"
        "  cost: 1 + 20 * noise(5) ^ 2\n",
        compile_join,
        {.joins = true}};
}

}  // namespace

std::vector<StepKind> region_steps() {
    return {distance_kind(), automaton_kind(), prune_kind(), join_kind()};
}

}  // namespace tileloom::recipe
