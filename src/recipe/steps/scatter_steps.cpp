#include <tileloom/rules/scatter.hpp>

#include <algorithm>

#include "steps/step.hpp"

namespace tileloom::recipe {
namespace {

constexpr std::int32_t longest_gap = rules::Scatter::max_length;

Type scatter_range_up_to(double most) {
    return either_of({number_from(0, most), list_of(number_from(0, most))});
}

rules::Scatter::Range scatter_range(const Value& value) {
    if (value.type().kind != Is::list) {
        const double only = value.number();
        return {only, only};
    }
    const std::vector<Value> ends = value.items();
    if (ends.size() != 2) {
        value.fail("a range has two numbers", "write one number, or [least, most]");
        return {};
    }
    const rules::Scatter::Range range{ends[0].number(), ends[1].number()};
    if (range.least > range.most) value.fail("a range gives its lower end first");
    return range;
}

void compile_scatter(const Step& step) {
    rules::Scatter settings;
    settings.where = step["where"].condition();
    settings.density = step["density"].filter();
    settings.spacing = step["spacing"].number();
    settings.radius = scatter_range(step["radius"]);
    settings.scale = scatter_range(step["scale"]);
    settings.jitter = step["jitter"].flag();
    if (step.has("clear_of")) settings.clear_of = step["clear_of"].markers();
    settings.clearance = step["clearance"].number();
    if (step.has("grid")) settings.grid = step["grid"].whole();
    if (step.has("best")) settings.best = step["best"].filter();
    settings.rounds = step["rounds"].whole();
    settings.marker.type = step["scatter"].marker();
    for (const Value& tag : step["tags"].items()) settings.marker.tags.push_back(tag.text());
    settings.marker.properties = step["properties"].attributes();

    const double diameter = 2 * settings.radius.most * settings.scale.most;
    if (diameter > longest_gap)
        step["radius"].fail("the radius times the scale may be at most " +
                            std::to_string(longest_gap / 2));
    if (settings.grid > 0 && 4 * settings.grid < std::max(settings.spacing, diameter))
        step["grid"].fail("the grid is less than a quarter of the distance between markers",
                          "make it larger, or leave it out");
    if (step.has("clearance") && !step.has("clear_of"))
        step["clearance"].warn(R"("clearance" does nothing without "clear_of")");
    step.add(rules::scatter(step.name, std::move(settings)));
}

}  // namespace

std::vector<StepKind> scatter_steps() {
    return {{
        {{"scatter", Is::new_marker,
          "Spreads markers of this type so that they keep their distance: trees, rocks, villages.",
          required},
         {"where", Is::condition, "The cells that they may stand in.", "true"},
         {"spacing", number_from(0, longest_gap), "The least distance between two of them.", "0"},
         {"density", Is::filter,
          "The chance, from 0 to 1, that a place gets its marker. Half the density gives half as "
          "many.",
          "1"},
         {"radius", scatter_range_up_to(longest_gap / 2.0),
          "The room that each takes, or [least, most] for a random one. They never overlap.", "0"},
         {"scale", scatter_range_up_to(longest_gap),
          "The scale of each, or [least, most] for a random one. It multiplies the radius.", "1"},
         {"jitter", Is::flag, "Whether they stand anywhere in their cells, not only at the centre.",
          "false"},
         {"clear_of", Is::markers, "Earlier markers that they must not touch."},
         {"clearance", number_from(0, longest_gap), "A further gap to keep from those.", "0"},
         {"grid", whole_from(1, longest_gap),
          "For rare things: at most one marker in each square of this side."},
         {"best", Is::filter,
          "Within a square, the cell where this is highest is taken, and not a random one. Without "
          "`grid`, a square's side is half the spacing."},
         {"rounds", whole_from(1, 8),
          "More rounds fill more gaps. In an endless world each adds twice the spacing to the "
          "step's reach.",
          "3"},
         {"tags", list_of(Is::text), "Tags for the markers, by which later rules can find them."},
         {"properties", table_of(Is::text, Is::attribute), "Properties for the markers."}},
        "- scatter: tree\n"
        "  where: land\n"
        "  spacing: 3\n"
        "  density: noise(30)\n",
        compile_scatter,
        {.only_adds_markers = true, .avoids_subjects = true},
    }};
}

}  // namespace tileloom::recipe
