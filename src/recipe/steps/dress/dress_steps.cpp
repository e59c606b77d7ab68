#include <algorithm>

#include <tileloom/core/lists.hpp>
#include <tileloom/core/numbers.hpp>
#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>

#include "steps/dress/automap_stage.hpp"

namespace tileloom::recipe {
namespace {

/// A fault in a name is placed at that name.
std::optional<DressRules> load_rules_of(const Step& step) {
    std::optional<std::string> level;
    if (step.has("level")) level = step["level"].text();
    DressStyle style;
    if (step.has("optional"))
        style.optional_groups = mapped(step["optional"].items(), &Value::text);
    if (step.has("biome")) style.biomes = mapped(step["biome"].items(), &Value::text);
    auto rules = step.scope.files.dress_rules(step["dress"].node(), level, style);
    if (rules) return *std::move(rules);
    SourceLocation where = step["dress"].node().where();
    for (const char* key : {"optional", "biome"}) {
        for (const Value& name : step[key].items()) {
            if (rules.error().message.ends_with(in_quotes(name.text())))
                where = name.node().where();
        }
    }
    if (level && rules.error().message.find(in_quotes(*level)) != std::string::npos)
        where = step["level"].node().where();
    step.scope.fail(where, rules.error());
    return {};
}

/// For LDtk's rules, whose work comes later: how many cells they have to go by.
rules::Stage count_values(const std::string& name, const std::vector<Dressing::Link>& links) {
    rules::Access access;
    for (const Dressing::Link& link : links) access.writes.emplace_back(link.labels);
    return {name, access, [links](rules::Board& board, std::uint64_t, const Job&) {
                std::uint64_t count = 0;
                for (const Dressing::Link& link : links) {
                    const std::span<const std::uint16_t> cells = board[link.labels].cells();
                    count += cells.size() - std::ranges::count(cells, 0);
                }
                return Result<std::uint64_t>(count);
            }};
}

class DressCompiler {
public:
    DressCompiler(const Step& step, const DressRules& rules, Map blank)
        : step_(step),
          scope_(step.scope),
          repertoire_(detail::DressEngine::of(rules).repertoire()),
          dressing_(std::make_shared<Dressing>(
              Dressing{.rules = rules,
                       .blank = std::make_shared<const Map>(std::move(blank)),
                       .step_name = step.name,
                       .where = step.where,
                       .map_name = step["map_name"].text(),
                       .is_endless = scope_.endless,
                       .has_planes = repertoire_.rule_maps.empty()})),
          blank_(*dressing_->blank) {}

    void compile() {
        for (const Layer& layer : blank_.layers()) {
            if (layer.group() == nullptr) dressing_->parts.push_back({&layer});
            if (layer.values()) dressing_->parts.back().values = &layer;
        }
        if (!take_art() || !measure_reach()) return;
        if (dressing_->has_planes) {
            step_.refuse(std::vector<std::string_view>{"map_name"},
                         "does nothing for LDtk's rules");
            link_grids();
        } else {
            step_.refuse(std::vector<std::string_view>{"level"}, "does nothing for Tiled's rules");
            link_tile_layers();
        }
        for (const auto& [input, entries] : step_["paint"].entries()) paint(input, entries);
        if (dressing_->has_planes) {
            dressing_->hiding_layers = repertoire_.hiding_layers;
            step_.add(count_values(step_.name, dressing_->links));
        } else {
            step_.add(automap_stage(step_, dressing_, repertoire_));
            warn_of_filters();
        }
        if (scope_.skipping) return;
        (scope_.sketch && dressing_->has_planes ? scope_.sketch->dressings : scope_.dressings)
            .push_back(dressing_);
    }

private:
    bool take_art() {
        const Projection& grid = blank_.projection();
        if (grid.is_staggered() || (scope_.endless && grid.kind != GridKind::orthogonal)) {
            step_["dress"].fail("these rules are for a grid that this recipe cannot have",
                                "a recipe's grid is orthogonal, or isometric if it is finite");
            return false;
        }
        if (!scope_.grid) scope_.grid = grid.kind;
        if (!scope_.background) scope_.background = blank_.background;
        const auto add = [&](const std::shared_ptr<const Tileset>& tileset) {
            const auto index = scope_.palette.add(tileset);
            if (!index) scope_.fail(step_["dress"].node().where(), index.error());
            return index;
        };
        for (const auto& tileset : blank_.tilesets()) {
            if (!add(tileset)) return false;
        }
        return std::ranges::all_of(repertoire_.tiles, [&](const auto& entry) {
            const auto index = add(entry.first);
            if (index)
                scope_.palette.label_of_terrain(
                    *Tile::pack(entry.second.id(), *index, entry.second.orientation()), {});
            return static_cast<bool>(index);
        });
    }

    bool measure_reach() {
        if (!scope_.endless || scope_.skipping) return true;
        const Result<std::int32_t> reach = dressing_->rules.reach();
        if (reach) dressing_->reach = *reach;
        if (!reach)
            step_["dress"].fail(reach.error().message + ", so no window can be made alone",
                                reach.error().hint);
        return static_cast<bool>(reach);
    }

    /// The size of `Scope::layers` if there is none.
    std::size_t place_of(const std::string& name) const {
        const std::vector<std::string_view> names = names_of(scope_.layers);
        return std::ranges::find(names, name) - names.begin();
    }

    /// Those that the recipe lacks go where the rules have them.
    void link_tile_layers() {
        if (!scope_.cell_size) scope_.cell_size = blank_.projection().cell_size;
        dressing_->cell_size = blank_.projection().cell_size;
        std::size_t above = scope_.layers.size();
        for (auto part = dressing_->parts.rbegin(); part != dressing_->parts.rend(); ++part) {
            const std::string& name = part->whole->name;
            if (!part->whole->tiles()) continue;
            if (place_of(name) == scope_.layers.size() &&
                !scope_.insert_layer(name, above, step_.where))
                return;
            dressing_->links.push_back({name, scope_.layer(name, step_.where)});
            above = place_of(name);
        }
        for (const auto& [name, properties] : repertoire_.layer_properties) {
            if (!scope_.layer_looks.contains(name)) continue;
            for (const Property& property : properties)
                scope_.layer_looks[name].properties.set(property);
        }
    }

    bool is_painted(const Dressing::Part& part) const {
        return std::ranges::any_of(step_["paint"].entries(), [&](const auto& entry) {
            return entry.first.text() == part.whole->name ||
                   entry.first.text() == part.values->name;
        });
    }

    /// The recipe may know an IntGrid by its own name, or as a loaded level's layer of values.
    std::size_t place_of_grid(const Dressing::Part& part) const {
        return std::min(place_of(part.values->name), place_of(part.whole->name));
    }

    void link_grids() {
        for (const Dressing::Part& part : dressing_->parts) {
            if (part.values != nullptr && is_painted(part) && !scope_.cell_size)
                scope_.cell_size = part.values->values()->cell_size;
        }
        if (!scope_.cell_size) scope_.cell_size = blank_.projection().cell_size;
        dressing_->cell_size = *scope_.cell_size;
        for (const Dressing::Part& part : dressing_->parts) {
            if (!part.values) continue;
            const Size own = part.values->values()->cell_size;
            if (own == scope_.cell_size) {
                link_grid(part);
            } else if (is_painted(part) || place_of_grid(part) < scope_.layers.size()) {
                step_["dress"].fail("the IntGrid " + in_quotes(part.whole->name) +
                                        " has cells of " + to_string(own) +
                                        " pixels, and the recipe's are " +
                                        to_string(*scope_.cell_size),
                                    "give the recipe that \"tile_size\"");
            }
        }
        if (scope_.grid != GridKind::orthogonal)
            step_["dress"].fail("LDtk's rules need an orthogonal grid");
    }

    void link_grid(const Dressing::Part& part) {
        const ValueLayer& grid = *part.values->values();
        std::size_t place = place_of_grid(part);
        if (place == scope_.layers.size()) {
            if (scope_.layers_are_listed) place = 0;
            if (!scope_.insert_layer(part.whole->name, place, step_.where)) return;
        }
        const auto [name, labels] = scope_.layers[place];
        LayerLook& look = scope_.layer_looks[name];
        if (!look.value_tileset && look.is_drawn_on) {
            step_["dress"].fail("the rules read the values of " + in_quotes(name) +
                                    ", and an earlier step has drawn tiles there",
                                R"(give that layer "values" under "layers", or rename it)");
            return;
        }
        if (!look.value_tileset) {
            look.legend = grid.legend;
            look.name_in_piece = part.values->name;
            const auto tileset = scope_.palette.add_values(name, look.legend, grid.cell_size);
            if (!tileset) {
                scope_.fail(step_.where, tileset.error());
                return;
            }
            look.value_tileset = *tileset;
        }
        look.is_drawn_on = true;
        check_numbering(name, look, grid);
        dressing_->links.push_back({part.values->name, labels, true});
    }

    void check_numbering(const std::string& layer, const LayerLook& look, const ValueLayer& grid) {
        for (const auto& [number, own] : look.legend) {
            const std::optional<std::int32_t> theirs = find_value(grid, own.name);
            if (!theirs || theirs == number) continue;
            step_["dress"].fail("the value " + in_quotes(own.name) + " is " +
                                    std::to_string(number) + " in the layer " + in_quotes(layer) +
                                    ", and " + std::to_string(*theirs) + " in the project",
                                "number the layer's values as the project does");
        }
    }

    static std::optional<std::int32_t> find_value(const ValueLayer& grid, const std::string& name) {
        for (const auto& [number, meaning] : grid.legend) {
            if (!name.empty() && meaning.name == name) return number;
        }
        return {};
    }

    std::uint16_t label_of_value(const Value& wanted, const Dressing::Part& part) {
        const ValueLayer& grid = *part.values->values();
        const std::string text = wanted.text();
        std::optional<std::int32_t> number = find_value(grid, text);
        if (!number) number = text == "none" ? 0 : parse_number<std::int32_t>(text);
        if (number == 0) return 0;
        const std::string& layer = scope_.layers[place_of_grid(part)].first;
        const LayerLook& look = scope_.layer_looks[layer];
        if (number && look.legend.contains(*number))
            return scope_.palette.label_of(*Tile::pack(*number, *look.value_tileset));
        std::vector<std::string> names;
        names.reserve(look.legend.size());
        for (const auto& [value, meaning] : look.legend)
            names.push_back(meaning.name.empty() ? std::to_string(value) : meaning.name);
        wanted.fail("the layer " + in_quotes(layer) + " has no value " + in_quotes(text),
                    suggest(text, std::vector<std::string_view>(names.begin(), names.end())));
        return 0;
    }

    /// The rules' tiles seldom have names, so the advice is about tilesets and numbers.
    bool check_numbered_tile(const Value& wanted) const {
        const std::string text = wanted.text();
        const std::size_t gap = text.find_last_of(" .");
        if (gap == std::string::npos || !parse_number<std::uint32_t>(text.substr(gap + 1)) ||
            !scope_.palette.find(text).empty())
            return true;
        const TilesetList& tilesets = scope_.palette.tilesets();
        const std::string name = text.substr(0, gap);
        if (const auto index = tilesets.index_of(name)) {
            wanted.fail("there is no tile " + in_quotes(text),
                        in_quotes(name) + " has " +
                            count_of(tilesets[*index]->tile_count(), "tile") +
                            ", which count from 0");
        } else {
            wanted.fail("there is no tileset " + in_quotes(name),
                        suggest(name, names_of(tilesets, &Tileset::name)));
        }
        return false;
    }

    /// Null, with a fault recorded, if the rules have no such layer.
    const Dressing::Part* find_input(const Value& input) const {
        std::vector<std::string_view> names;
        for (const Dressing::Part& part : dressing_->parts) {
            const Layer* layer = dressing_->has_planes ? part.values : part.whole;
            if (layer == nullptr || layer->objects()) continue;
            if (input.text() == part.whole->name || input.text() == layer->name) return &part;
            if (std::ranges::count(dressing_->rules.inputs(), layer->name) > 0)
                names.push_back(part.whole->name);
        }
        input.fail("the rules read no layer " + in_quotes(input.text()),
                   suggest(input.text(), names));
        return nullptr;
    }

    void paint(const Value& input, const Value& entries) {
        const Dressing::Part* part = find_input(input);
        if (!part) return;
        const auto link =
            std::ranges::find(dressing_->links, (part->values ? part->values : part->whole)->name,
                              &Dressing::Link::name);
        if (link == dressing_->links.end()) return;
        for (const auto& [what, where] : entries.entries()) {
            std::vector<rules::WeightedLabel> choices;
            if (part->values) {
                choices.push_back({label_of_value(what, *part)});
            } else if (check_numbered_tile(what)) {
                for (const auto& [label, share] : what.tile())
                    choices.push_back({label, 1.0, static_cast<float>(share)});
            }
            const rules::Matcher cells = where.condition();
            step_.add(rules::paint_labels(step_.name + ' ' + input.text() + ' ' + what.text(),
                                          link->labels, std::move(choices), cells));
        }
    }

    void warn_of_filters() const {
        auto map = dressing_->rules.blank_map({1, 1});
        const auto report =
            map ? dress(*map, dressing_->rules, dressing_->options(0)) : map.error();
        if (!report) return;
        for (const Diagnostic& warning : report->warnings) {
            if (warning.where.file.empty())
                step_["dress"].warn(warning.message,
                                    "give the step a \"map_name\" that passes a filter");
        }
    }

    const Step& step_;
    Scope& scope_;
    detail::Repertoire repertoire_;
    std::shared_ptr<Dressing> dressing_;
    const Map& blank_;
};

void compile_dress(const Step& step) {
    const std::optional<DressRules> rules = load_rules_of(step);
    if (!rules) return;
    auto blank = rules->blank_map({1, 1});
    if (!blank) step.scope.fail(step["dress"].node().where(), blank.error());
    if (blank) DressCompiler(step, *rules, *std::move(blank)).compile();
}

}  // namespace

std::vector<StepKind> dress_steps() {
    return {
        {{{"dress", Is::path,
           "Draws the art with an artist's rules: the auto-layers of an LDtk project, or Tiled's "
           "`rules.txt` or a rule map. The tilesets and the cell size come with them.",
           required},
          {"paint", table_of(Is::text, table_of(Is::text, Is::condition)),
           "For each layer that the rules read, what goes where: a value's name or number for "
           "LDtk, and a tile for Tiled. Later entries win. What earlier steps drew on a layer of "
           "that name counts too."},
          {"level", Is::text,
           "The LDtk level whose optional groups and biome count. By default, the first."},
          {"optional", list_of(Is::text),
           "The optional groups of LDtk rules that run, in place of the level's."},
          {"biome", list_of(Is::text),
           "The values of LDtk's biome field, in place of the level's."},
          {"map_name", Is::text,
           "The file name that the filters of a `rules.txt` are matched with."}},
         "- dress: world.ldtk\n  paint:\n    Walls: {rock: not land}",
         compile_dress,
         {.only_adds_markers = true, .autotiles = true, .joins_tiles = true}},
    };
}

}  // namespace tileloom::recipe
