#include <algorithm>

#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/locks.hpp>
#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/pick.hpp>

#include "steps/step.hpp"

namespace tileloom::recipe {
namespace {

rules::Marker marker_to_place(const Step& step, std::string_view type_key) {
    return {.type = step[type_key].marker(), .properties = step["properties"].attributes()};
}

/// Whether the condition ignores that earlier steps have blocked some of its cells. A condition
/// that reads the blocked tag, or names the solid markers, has taken them into account.
bool overlooks_solids(const Step& step, const rules::Matcher& cells) {
    const Scope& scope = step.scope;
    const std::vector<rules::Part>& reads = cells.access().reads;
    const MarkerTypes& named = step.notes().mentions;
    return !scope.blocked_tags.empty() &&
           std::ranges::find_first_of(reads, scope.blocked_tags) == reads.end() &&
           std::ranges::find_first_of(named, scope.solid_markers) == named.end();
}

rules::Matcher clear_of_solids(const Step& step, const rules::Matcher& cells) {
    if (!step.scope.solids) step.scope.solids = step.scope.scratch_tag();
    return cells && !rules::Matcher(*step.scope.solids);
}

void compile_pick(const Step& step) {
    rules::Pick settings;
    settings.marker = marker_to_place(step, "pick");
    settings.marker.radius = step["radius"].number();
    settings.where = step["where"].condition();
    step.notes().condition = settings.where;
    const bool avoids_solids = step["binding"].flag() && overlooks_solids(step, settings.where);
    if (avoids_solids) settings.where = clear_of_solids(step, settings.where);
    if (step.has("max")) settings.score = step["max"].filter();
    if (step.has("min")) settings.score = -step["min"].filter();
    if (step.has("max") && step.has("min"))
        step["min"].fail(R"(a pick has "max" or "min", not both)", "subtract one from the other");
    settings.count = step["count"].whole();
    settings.apart = step["apart"].number();
    settings.optional = step["optional"].flag();
    step.notes().promises.emplace_back(PickPromise{settings.optional, avoids_solids});
    step.add(rules::pick_cells(step.name, std::move(settings)));
}

void compile_lock(const Step& step) {
    rules::Locks settings;
    settings.start = step["from"].markers();
    settings.goal = step["to"].markers();
    settings.over = step["over"].condition();
    settings.door = marker_to_place(step, "lock");
    settings.key = {.type = step["key"].marker(), .properties = settings.door.properties};
    if (settings.key.type == settings.door.type)
        step["lock"].fail("doors and keys need different marker types");
    if (settings.door.properties.contains("lock"))
        step["properties"].fail("the property \"lock\" is set by this step itself");
    settings.door_where = step["where"].condition();
    settings.key_where = step["key_where"].condition();
    settings.count = step["count"].whole();
    settings.at = step["at"].number();
    settings.doors = step["doors"].whole();
    if (Name* door = step.scope.find(settings.door.type)) door->has_heading = true;
    step.notes().promises.emplace_back(LockPromise{settings.start, settings.goal, settings.over});
    if (overlooks_solids(step, settings.over)) settings.over = clear_of_solids(step, settings.over);
    step.add(rules::place_locks(step.name, std::move(settings)));
}

StepKind pick_kind() {
    return {{{"pick", Is::new_marker,
              "Puts markers of this type on the best cells, or on random ones. If too few cells "
              "qualify, the recipe tries again. It needs a finite map.",
              required},
             {"where", Is::condition, "The cells that qualify.", "true"},
             {"max", Is::filter,
              "The cells where this is highest are the best. Ties are drawn at random."},
             {"min", Is::filter, "Or those where this is lowest."},
             {"count", whole_from(0, 1'000'000), "How many markers.", "1"},
             {"apart", number_from(0, 1'000'000), "The least distance between two of them.", "0"},
             {"optional", Is::flag, "Whether fewer than `count` will do.", "false"},
             {"radius", number_from(0, rules::max_reach),
              "The room that each takes, for later steps.", "0"},
             {"properties", table_of(Is::text, Is::attribute), "Properties for the markers."}},
            "- pick: boss\n"
            "  where: reachable(start, floor)\n"
            "  max: walk(start, floor)\n",
            compile_pick,
            {.picks = true}};
}

StepKind lock_kind() {
    return {
        {{"lock", Is::new_marker,
          "Puts doors of this marker type in passages one cell wide, where no way leads round "
          "them, and hides a key before each. Doors and keys share a number in their property "
          "`lock`, and a door's heading is the way through it. If there is no such place, the "
          "recipe tries again. It needs a finite map.",
          required},
         {"key", Is::new_marker, "The marker type of the keys.", "key"},
         {"from", Is::markers, "The marker at which the player starts.", required},
         {"to", Is::markers, "The marker to lock away.", required},
         {"over", Is::condition, "The cells that the player can cross.", required},
         {"count", whole_from(1, rules::Locks::max_count),
          "How many locks, one after another. Each key lies behind the lock before its own.", "1"},
         {"at", number_from(0, 1),
          "The share of the way at which the last lock is wanted. The others are spread evenly "
          "before it.",
          "0.7"},
         {"doors", whole_from(1, rules::Locks::max_doors),
          "Where the level has loops, up to this many doors share one lock.", "4"},
         {"where", Is::condition, "The cells that may hold a door.", "true"},
         {"key_where", Is::condition,
          "The cells that may hold a key. The one furthest from the direct way is taken.", "true"},
         {"properties", table_of(Is::text, Is::attribute),
          "Properties for both doors and keys, such as a colour."}},
        "- lock: door\n"
        "  key: key\n"
        "  from: start\n"
        "  to: boss\n"
        "  over: floor\n"
        "  count: 2\n",
        compile_lock,
        {.locks = true}};
}

}  // namespace

std::vector<StepKind> placing_steps() {
    return {pick_kind(), lock_kind()};
}

}  // namespace tileloom::recipe
