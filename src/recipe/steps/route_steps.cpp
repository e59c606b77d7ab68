#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/rivers.hpp>
#include <tileloom/rules/roads.hpp>

#include "steps/step.hpp"

namespace tileloom::recipe {
namespace {

rules::Bridges read_bridges(const Value& value) {
    return {.over = value["over"].condition(),
            .across = value["across"].tag(),
            .down = value["down"].tag(),
            .longest = value["longest"].whole(),
            .cost = value["cost"].number()};
}

/// Notes two promises: the roads stay connected, and they stay walkable.
void note_road_promises(const Step& step, rules::Tag road) {
    const Name* name = step.scope.find("walkable");
    std::vector<Promise>& promises = step.notes().promises;
    promises.emplace_back(RegionPromise{road, road, false});
    if (name == nullptr || name->kind != Name::Kind::tag) {
        promises.emplace_back(RegionPromise{road, road});
    } else if (const rules::Tag walkable{name->index}; walkable != road) {
        promises.emplace_back(RegionPromise{rules::has_tags({road, walkable}), walkable});
    }
}

void compile_roads(const Step& step) {
    rules::Roads settings;
    settings.tag = step["roads"].tag();
    settings.between = step["between"].markers();
    settings.over = step["over"].condition();
    settings.cost = step["cost"].filter();
    settings.turn_cost = step["turn_cost"].number();
    if (step.has("bridges")) settings.bridges = read_bridges(step["bridges"]);
    settings.width = step["width"].whole();
    settings.loops = step["loops"].number();
    settings.by_group = step["by_group"].flag();
    if (step.has("reach")) settings.reach = step["reach"].whole();

    if (settings.by_group && step.has("reach"))
        step["by_group"].fail("roads with a reach cannot join groups",
                              "give each place one marker for roads to lead to");
    if (settings.bridges && settings.bridges->across == settings.bridges->down)
        step["bridges"]["down"].fail("bridges need one tag for each direction");
    if (settings.reach == 0) note_road_promises(step, settings.tag);
    step.add(rules::build_roads(step.name, std::move(settings)));
}

StepKind roads_kind() {
    const Type bridges = record_of({
        {"over", Is::condition, "The water. Roads enter it only by bridge.", required},
        {"across", Is::new_tag, "The tag for bridges that run from left to right.",
         "bridge_across"},
        {"down", Is::new_tag, "The tag for bridges that run from top to bottom.", "bridge_down"},
        {"longest", whole_from(1, 64), "The most cells in one bridge.", "4"},
        {"cost", number_from(1, 255), "The cost of each cell of a bridge.", "8"},
    });
    return {
        {{"roads", Is::new_tag,
          "Joins markers into one network of roads with this tag, or else retries. Cells that have "
          "the tag already are reused.",
          required},
         {"between", Is::markers, "The markers to join.", required},
         {"over", Is::condition, "The cells that roads may cross.", "true"},
         {"cost", Is::filter,
          "The cost of building on a cell, from 1 to 255. A little noise makes roads wind.", "1"},
         {"turn_cost", number_from(0, 255), "The cost of a bend. More gives straighter roads.",
          "2"},
         {"bridges", bridges,
          "Lets roads cross water by straight bridges, which are one cell wide and never touch."},
         {"width", whole_from(1, 16), "In cells. Roads narrow where there is no room.", "1"},
         {"loops", number_from(0, 1),
          "The share of neighbouring markers that get a short cut, though they are joined already.",
          "0.25"},
         {"by_group", Is::flag,
          "Whether markers that were placed together are the gates of one place, so that a road to "
          "any of them will do.",
          "false"},
         {"reach", whole_from(6, 1024),
          "For endless worlds: neighbours up to two thirds of this apart are linked, each pair "
          "within a box of this size. A link may fail, so one network is not promised."}},
        "- roads: road\n"
        "  between: village\n"
        "  over: land\n"
        "  cost: 1 + 40 * slope(height)\n"
        "  bridges: {over: river}\n",
        compile_roads,
        {.joins = true},
    };
}

void compile_rivers(const Step& step) {
    rules::Rivers settings;
    settings.tag = step["rivers"].tag();
    settings.springs = step["from"].markers();
    settings.height = step["down"].filter();
    settings.to = step["to"].condition();
    settings.over = step["over"].condition();
    if (step.has("mouth")) settings.mouth = step["mouth"].tag();
    settings.meander = step["meander"].number();
    settings.width = step["width"].whole();
    settings.widen_every = step["widen_every"].whole();
    step.add(rules::run_rivers(step.name, std::move(settings)));
}

StepKind rivers_kind() {
    return {
        {{"rivers", Is::new_tag,
          "Runs rivers with this tag downhill until they meet the sea or each other. They leave a "
          "hollow by its lowest pass. It needs a finite map.",
          required},
         {"from", Is::markers, "The springs.", required},
         {"down", Is::filter, "The height of the land.", required},
         {"to", Is::condition, "The sea, or wherever else rivers end.", required},
         {"over", Is::condition,
          "The cells that rivers may cross. A spring with no way out stays dry.", "true"},
         {"mouth", Is::new_tag, "A tag for the cell of `to` that each river runs into."},
         {"meander", number_from(0, 64), "How many cells rivers may stray from the steepest way.",
          "4"},
         {"width", whole_from(1, 16), "The most that a river widens to, in cells.", "1"},
         {"widen_every", whole_from(1, 1'000'000),
          "A river grows one cell wider for each so many cells upstream, tributaries included.",
          "40"}},
        "- rivers: river\n"
        "  from: spring\n"
        "  down: height\n"
        "  to: not land\n",
        compile_rivers,
    };
}

}  // namespace

std::vector<StepKind> route_steps() {
    return {roads_kind(), rivers_kind()};
}

}  // namespace tileloom::recipe
