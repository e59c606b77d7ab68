#include <algorithm>

#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/themes.hpp>

#include "steps/markers/rule_keys.hpp"
#include "steps/step.hpp"

namespace tileloom::recipe {
namespace {

constexpr std::size_t most_themes = 64;

/// A weight cannot read what the weights themselves decide.
rules::Filter read_deciding_weight(const Value& weight, std::span<const rules::Part> decided) {
    rules::Filter filter = weight.filter();
    const std::vector<rules::Part>& reads = filter.access().reads;
    if (std::ranges::find_first_of(reads, decided) != reads.end())
        weight.fail("this weight depends on a name that the same weights decide",
                    "give the result another name");
    return filter;
}

/// Adds the stages of a `themes` step. Each part is added before the next is read, because an
/// expression may add stages of its own, which must follow the stages that they read.
class ThemeReader {
public:
    explicit ThemeReader(const Step& step)
        : step_(step),
          entries_(step["themes"].entries()),
          blend_(rules::Blend::across(std::max(step["blend"].number(), 1.0))) {}

    void read() {
        if (entries_.empty() || entries_.size() > most_themes) {
            step_["themes"].fail("a step has from 1 to " + std::to_string(most_themes) + " themes");
            return;
        }
        const rules::Matcher anywhere = add_areas();
        add_terrain();
        add_markers();
        add_cells();
        // The last stage gives the step's count.
        step_.add(rules::set_tag(step_.name, step_.scope.scratch_tag(), anywhere));
    }

private:
    rules::Matcher add_areas() {
        const bool overlap = step_["overlap"].flag();
        rules::Matcher taken;
        for (const auto& [name, theme] : entries_) {
            rules::Matcher where = theme["where"].condition();
            if (!overlap && !bare_.empty()) where = where && !taken;
            const rules::Tag area = name.tag();
            // Mark the name as used, so that a similar name is not reported as a typing error.
            step_.scope.look_up(name.text(), step_.where);
            step_.add(rules::set_tag(step_.name + " area of " + name.text(), area, where));
            taken = bare_.empty() ? rules::Matcher(area) : taken || area;
            bare_.push_back({name.text(), area});
        }
        return taken;
    }

    void add_terrain() {
        std::vector<rules::Theme> themes = bare_;
        std::vector<rules::Part> fields;
        for (const auto& entry : entries_) {
            const Value terrain = entry.second["terrain"];
            if (terrain.type().kind == Is::new_field) fields.emplace_back(terrain.field());
            for (const auto& layer : terrain.entries()) fields.emplace_back(layer.first.field());
        }
        for (std::size_t index = 0; index < themes.size(); ++index) {
            const Value terrain = entries_[index].second["terrain"];
            if (terrain.type().kind == Is::new_field)
                themes[index].terrain.push_back({{terrain.field()}});
            for (const auto& [name, weight] : terrain.entries())
                themes[index].terrain.push_back(
                    {{name.field()}, read_deciding_weight(weight, fields)});
        }
        add(std::move(themes));
    }

    void add_markers() {
        std::vector<rules::Theme> themes = bare_;
        for (std::size_t index = 0; index < themes.size(); ++index) {
            for (const Value& rule : entries_[index].second["markers"].items())
                themes[index].markers.push_back(
                    read_processing_rule(rule, rule["process"].markers()));
        }
        add(std::move(themes));
    }

    void add_cells() {
        const bool live = step_["live"].flag();
        for (std::size_t index = 0; index < bare_.size(); ++index) {
            rules::Theme theme = bare_[index];
            theme.cells.live = live;
            for (const Value& rule : entries_[index].second["cells"].items())
                theme.cells.rules.push_back(read_placement_rule(rule));
            add({std::move(theme)});
        }
    }

    void add(std::vector<rules::Theme> themes) const {
        for (rules::Stage& stage : rules::theme_stages(step_.name, std::move(themes), blend_))
            step_.add(std::move(stage));
    }

    const Step& step_;
    std::vector<std::pair<Value, Value>> entries_;
    rules::Blend blend_;
    std::vector<rules::Theme> bare_;  ///< The themes without their marker rules.
};

StepKind themes_kind() {
    const Type theme = record_of({
        {"where", Is::condition, "The theme's area. Without it, all that is left.", "true"},
        {"terrain", either_of({Is::new_field, table_of(Is::new_field, Is::filter)}),
         "A terrain, or several with their weights. Each name becomes a field that holds its share "
         "of the cell, from 0 to 1."},
        {"markers", list_of(record_of(processing_rule_keys())),
         "Rules for the markers in the area, spelt as `process` steps. Near a border each marker "
         "draws one theme."},
        {"cells", list_of(record_of(placement_rule_keys())),
         "Rules for the cells of the area, spelt as `place` steps. They run after all marker "
         "rules."},
    });
    return {
        {{"themes", table_of(Is::new_tag, theme),
          "Divides the level into areas, such as biomes, each with its own terrain and rules. "
          "Each theme's name becomes a tag.",
          required},
         {"blend", number_from(0, 64),
          "The width in cells over which one theme's terrain and markers fade into the next.", "4"},
         {"overlap", Is::flag,
          "A cell belongs to every theme whose condition holds, and not only to the first.",
          "false"},
         live_key()},
        R"(- themes:
    forest:
      where: land and noise(60) > 0.55
      terrain: {moss: 3, dirt: noise(8)}
      markers: [{process: tree, into: {oak: 3, pine: 1}}]
      cells: [{place: mushroom, probability: 0.01}]
    plain:
      where: land
      terrain: grass
      markers: [{process: tree, into: {bush: 1, none: 4}}]
  blend: 6
)",
        [](const Step& step) { ThemeReader(step).read(); },
        {.runs_rules = true}};
}

void compile_terrain(const Step& step) {
    const auto entries = step["terrain"].entries();
    if (entries.empty()) step["terrain"].fail("there is no tag to choose from");
    const auto tags =
        mapped(entries, [](const auto& entry) { return rules::Part(entry.first.tag()); });
    std::vector<rules::WeightedTag> choices;
    choices.reserve(entries.size());
    for (const auto& [name, weight] : entries)
        choices.push_back({name.tag(), read_deciding_weight(weight, tags)});
    const rules::Border border{step["roughness"].number(), step["scale"].number()};
    step.add(rules::tag_leading(step.name, std::move(choices), border));
}

StepKind terrain_kind() {
    return {
        {{"terrain", table_of(Is::new_tag, Is::filter),
          "Turns weights, such as the terrain of themes, into tags for autotiling. Each cell "
          "gets the one tag whose weight leads, or none if all are 0.",
          required},
         {"roughness", number_from(0, 1),
          "How far the borders wander within the blend. With 0 they follow the weights.", "0.7"},
         {"scale", number_from(1, 4096),
          "The size of their bends, in cells. With 1 they are dithered.", "6"}},
        "- terrain: {mossy: moss, bare: dirt, grassy: grass}\n",
        compile_terrain};
}

}  // namespace

std::vector<StepKind> theme_steps() {
    return {themes_kind(), terrain_kind()};
}

}  // namespace tileloom::recipe
