#include <algorithm>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/core/version.hpp>
#include <tileloom/recipe/recipe.hpp>
#include <tileloom/rules/window.hpp>

#include "language/expression.hpp"
#include "program/planes.hpp"
#include "program/rules_hash.hpp"
#include "program/sections.hpp"
#include "promises/solid_tile_watch.hpp"

namespace tileloom {
namespace recipe {
namespace {

/// Later releases add only names with the prefix.
bool is_own_map_property(std::string_view name) {
    constexpr std::array<std::string_view, 8> names{
        "seed",     "generator_version", "rules_hash",     "region_x",
        "region_y", "collision_layer",   "collision_from", "collision_outlines"};
    return name.starts_with("tileloom:") || std::ranges::count(names, name) != 0;
}

constexpr std::int32_t largest_cell = 4096;
/// Beyond those with names, each use of walk(), count() and the like takes one.
constexpr std::size_t most_tags_and_fields = 8192;

/// It is part of how a piece looks, so `entities` need not list it.
bool is_scenery(const Scope& scope, std::string_view type) {
    return type == scenery_type &&
           std::ranges::count(scope.piece_objects, type, &PieceObject::type) > 0;
}

/// For text that comes from the caller and not from a file.
DocumentNode loose_node(std::string text, std::string origin) {
    return {.kind = DocumentNode::Kind::text,
            .text = std::move(text),
            .file = std::make_shared<const std::string>(std::move(origin))};
}

/// Each phase needs those before it, and stops the rest if their messages would only mislead.
class RecipeCompiler {
public:
    RecipeCompiler(Scope& scope, const DocumentNode& document, const RecipeSettings& settings)
        : scope_(scope), recipe_(scope, recipe_type(), &document, {}), settings_(settings) {}

    RecipeProgram compile() {
        declare_formulas("parameters");
        declare_formulas("fields");
        read_size();
        apply_parameters();
        read_grid(scope_, recipe_);
        for (const Value& entry : recipe_["tilesets"].items()) add_tileset(scope_, entry);
        read_layers(scope_, recipe_);
        if (settings_.sketch) scope_.sketch = {scope_.scratch_tag()};
        if (scope_.failed() || !compile_steps(scope_, recipe_, settings_.steps, program_))
            return {};

        check_sketch_is_heeded();
        if (program_.wraps) check_steps_wrap();
        read_entities();
        for (const Value& line : recipe_["require"].items()) {
            auto test = compile_requirement(scope_, line.node());
            if (test && !settings_.skip_requirements) scope_.stages.push_back(*std::move(test));
        }
        add_planes(scope_);
        read_outputs();
        check_formulas();
        check_limits();
        if (!scope_.failed()) warn_of_unused_names();
        list_names();
        add_probes();
        program_.dressings = scope_.dressings;
        program_.no_labels = scope_.no_labels;
        if (scope_.endless && !scope_.failed()) measure_reach();
        if (!scope_.endless && !scope_.failed()) plan_promises();

        program_.warnings = scope_.findings;
        static_cast<StepResults&>(program_) = std::move(static_cast<StepResults&>(scope_));
        if (scope_.endless) hide_values();
        return std::move(program_);
    }

private:
    /// An included file may well offer more than this recipe needs.
    bool is_included(const SourceLocation& place) const {
        return place.file != recipe_.node().where().file;
    }

    void declare_formulas(std::string_view section) {
        for (const auto& [name, formula] : recipe_[section].entries()) {
            if (scope_.names.contains(name.text()))
                name.fail(in_quotes(name.text()) + " is both a parameter and a field");
            if (Name* made =
                    scope_.declare(name.text(), Name::Kind::definition, name.node().where())) {
                made->formula = formula.node();
                made->is_parameter = section == "parameters";
                const auto given = settings_.parameters.find(name.text());
                if (made->is_parameter && given != settings_.parameters.end())
                    made->formula =
                        loose_node(given->second, "the value given for " + in_quotes(name.text()));
            }
        }
    }

    void apply_parameters() {
        std::vector<std::string_view> known;
        for (auto& [name, parameter] : scope_.names) {
            if (!parameter.is_parameter) continue;
            known.push_back(name);
            Expression::of_formula(scope_, name, parameter);
        }
        for (const auto& given : settings_.parameters) {
            if (std::ranges::count(known, given.first) > 0) continue;
            scope_.fail(
                {recipe_.node().where().file},
                "the recipe has no parameter " + in_quotes(given.first),
                known.empty() ? "it has no \"parameters\" at all" : suggest(given.first, known));
        }
    }

    void read_size() {
        scope_.endless = (recipe_["endless"].flag() || settings_.endless) && !settings_.sketch;
        scope_.wrap = settings_.wrap;
        program_.wraps = settings_.wrap.value_or(false);
        const Size size = settings_.size.value_or(recipe_["size"].size());
        if (size.empty() || size.area() > rules::Board::max_cells) {
            recipe_["size"].fail("a level has 1 to " + std::to_string(rules::Board::max_cells) +
                                 " cells, not " + to_string(size));
        } else {
            program_.size = size;
            if (!scope_.endless) scope_.size = size;
        }
        program_.retries = static_cast<std::uint32_t>(recipe_["retries"].whole());
    }

    void check_sketch_is_heeded() {
        if (!scope_.sketch || !scope_.sketch->layers.empty() || scope_.failed()) return;
        recipe_.fail("no step of this recipe can fit tiles to what is painted",
                     "that takes a 'wfc' step whose tiles draw single cells, as \"learn\" writes");
    }

    /// Only the solver looks across the map's edges, so tiles from any other step could leave a
    /// seam.
    void check_steps_wrap() {
        const std::vector<StepFacts>& steps = program_.promises.steps;
        for (const StepFacts& step : steps) {
            if (!step.draws() || step.wraps) continue;
            scope_.fail(step.where,
                        "the step " + in_quotes(step.name) + " draws tiles, and cannot wrap",
                        "only a 'wfc' step that fills the map can; to wrap that step alone, give "
                        "it \"wrap: true\"");
            return;
        }
        if (std::ranges::none_of(steps, &StepFacts::wraps))
            recipe_.fail("no step of this recipe can wrap",
                         "that takes a 'wfc' step that fills the map, as \"learn\" writes");
    }

    void read_entities() {
        for (auto& [type, name] : scope_.names) {
            if (name.kind != Name::Kind::marker) continue;
            if (recipe_.has("entities") && !is_scenery(scope_, type)) continue;
            name.used = true;
            program_.blueprints[type].class_name = type;
        }
        for (const auto& [type, entry] : recipe_["entities"].entries()) {
            if (is_included(type.node().where()) && !scope_.names.contains(type.text())) continue;
            Blueprint& blueprint = program_.blueprints[type.marker()];
            blueprint.class_name = entry.has("class") ? entry["class"].text() : type.text();
            blueprint.tiles = entry["tile"].tiles();
            blueprint.properties = entry["properties"].attributes();
            for (const auto& [name, formula] : entry["computed"].entries()) {
                const Term term = formula.term();
                blueprint.computed.push_back({name.text(), term.as_filter(),
                                              term.kind != Term::Kind::number, term.is_whole});
            }
        }

        for (auto& [type, blueprint] : program_.blueprints) {
            const Name* name = scope_.find(type);
            blueprint.has_heading = name != nullptr && name->has_heading;
        }
    }

    void read_outputs() {
        for (const auto& [name, labels] : scope_.layers) {
            program_.layer_names.push_back(name);
            program_.layers.push_back(labels);
        }
        if (Name* name = scope_.find("walkable")) {
            name->used = true;
            program_.walkable = rules::Tag{name->index};
            if (name->kind != Name::Kind::tag)
                scope_.fail(name->where, "\"walkable\" must be a tag",
                            "make it with a step: \"- set: walkable\"");
        }
        const Value collision = recipe_["collision"];
        program_.collision_from =
            program_.walkable ? CollisionFrom::walkable : CollisionFrom::tiles;
        if (collision.has("from"))
            program_.collision_from = static_cast<CollisionFrom>(collision["from"].choice());
        program_.collision_as = static_cast<CollisionAs>(collision["as"].choice());
        if (program_.collision_from == CollisionFrom::walkable && !program_.walkable)
            collision["from"].fail("no step sets the tag \"walkable\"");

        const TilesetList& tilesets = scope_.palette.tilesets();
        if (!tilesets.empty()) program_.tile_size = tilesets[0]->settings().tile_size;
        program_.tile_size = scope_.cell_size.value_or(program_.tile_size);
        program_.is_isometric = scope_.grid == GridKind::isometric;
        if (std::max(program_.tile_size.width, program_.tile_size.height) > largest_cell) {
            recipe_[recipe_.has("tile_size") ? "tile_size" : "tilesets"].fail(
                "a cell has at most " + std::to_string(largest_cell) + " pixels a side, not " +
                to_string(program_.tile_size));
        }
        program_.properties = recipe_["properties"].attributes();
        for (const auto& [name, value] : recipe_["properties"].entries()) {
            if (is_own_map_property(name.text())) {
                name.fail("Tileloom sets the map's property " + in_quotes(name.text()) + " itself",
                          "give yours another name");
            }
        }
        if (recipe_["generator"].whole() > generator_version) {
            recipe_["generator"].fail(
                "this Tileloom has generators up to " + std::to_string(generator_version),
                "a newer Tileloom may have it");
        }
    }

    /// Those that nothing uses have their faults found too, and are then forgotten.
    void check_formulas() {
        const std::size_t stage_count = scope_.stages.size();
        const auto names = scope_.names;
        const rules::Layout layout = scope_.layout;
        for (auto& [name, formula] : scope_.names) {
            if (formula.kind == Name::Kind::definition && !formula.used &&
                !is_included(formula.where))
                Expression::of_formula(scope_, name, formula);
        }
        for (auto& [name, formula] : scope_.names) formula.term = names.at(name).term;
        scope_.stages.resize(stage_count);
        scope_.layout = layout;
    }

    void check_limits() {
        if (scope_.layout.tag_names.size() + scope_.layout.field_names.size() >
            most_tags_and_fields) {
            recipe_.fail(
                "the recipe keeps more than the limit of " + std::to_string(most_tags_and_fields) +
                    " values for each cell",
                "store the result of walk() or reachable() with a step, and use it by name");
        }
        if (scope_.palette.overflowed())
            recipe_.fail("the recipe can place more than the limit of 65535 different tiles");
        for (const rules::Stage& stage : scope_.stages) {
            if (stage.access.reach > rules::max_reach && !stage.access.whole_board)
                scope_.fail(stage.where, "this looks further than the limit of " +
                                             std::to_string(rules::max_reach) + " cells");
        }
    }

    void measure_reach() {
        for (const rules::Stage& stage : scope_.stages) {
            if (const auto alone = rules::total_reach({&stage, 1}, {}); !alone)
                scope_.fail(stage.where, alone.error().message,
                            "the manual's page on endless worlds says what to use instead");
        }
        if (scope_.failed()) return;
        const auto reach = total_reach(scope_.stages, access_of_level(program_));
        if (reach) program_.reach = *reach;
        if (!reach) scope_.fail(reach.error().where, reach.error().message);
    }

    void plan_promises() {
        PromisePlan& plan = program_.promises;
        plan.walkable = program_.walkable;
        plan.solids = scope_.solids;
        for (const auto& entry : program_.blueprints) plan.entities.insert(entry.first);
        plan.tile_layers = program_.layers;
        std::erase(plan.tile_layers, scope_.no_labels);
        if (program_.collision_from == CollisionFrom::tiles)
            plan.solid_labels = find_solid_labels(scope_.palette, program_.tile_size);
        // A sketch keeps only tiles, and what is painted overrules the steps.
        plan.is_enforced = !settings_.skip_requirements && !settings_.sketch;
        complete_plan(plan, scope_.layout);
    }

    void warn_of_unused_names() {
        std::vector<std::string_view> used;
        for (const auto& [text, name] : scope_.names) {
            if (name.used) used.push_back(text);
        }
        for (const auto& [text, name] : scope_.names) {
            if (name.used || is_included(name.where)) continue;
            const bool misspelt = nearest_name(text, used).has_value();
            if (name.kind == Name::Kind::marker) {
                scope_.warn(name.where, "nothing becomes of the markers " + in_quotes(text),
                            misspelt ? suggest(text, used) : "list the type under \"entities\"");
            } else if (name.kind == Name::Kind::definition || misspelt) {
                scope_.warn(name.where, in_quotes(text) + " is never used",
                            misspelt ? suggest(text, used) : "");
            }
        }
    }

    void list_names() {
        for (const auto& [name, formula] : recipe_["parameters"].entries())
            program_.parameters.push_back({name.text(), formula.node().text});
        for (const auto& [text, name] : scope_.names) {
            if (name.kind != Name::Kind::marker && !name.is_parameter)
                program_.field_names.push_back(text);
        }
    }

    void add_probes() {
        for (const std::string& probe : settings_.probes) {
            const DocumentNode node = loose_node(probe, "the expression " + in_quotes(probe));
            const rules::Filter value = Expression(scope_, node, "probe").number().as_filter();
            program_.probes.push_back(scope_.scratch_field());
            scope_.stages.push_back(rules::store_field("probe", program_.probes.back(), value));
        }
    }

    /// A streamed world has only tile layers, so values stay tiles, which have no pictures.
    void hide_values() {
        for (auto& [name, look] : program_.layer_looks) {
            if (!look.value_tileset) continue;
            look.value_tileset.reset();
            look.style.visible = false;
        }
    }

    Scope& scope_;
    Value recipe_;
    const RecipeSettings& settings_;
    RecipeProgram program_;
};

}  // namespace
}  // namespace recipe

Result<Recipe, RecipeError> compile_recipe(const DocumentNode& document, RecipeFiles& files,
                                           const RecipeSettings& settings) {
    recipe::HashedFiles hashed_files(files);
    recipe::Scope scope(hashed_files);
    const DocumentNode whole = with_includes(scope, document);
    if (!scope.failed()) {
        auto program = std::make_shared<RecipeProgram>(
            recipe::RecipeCompiler(scope, whole, settings).compile());
        const std::vector<Diagnostic> of_files = files.warnings();
        program->warnings.insert(program->warnings.end(), of_files.begin(), of_files.end());
        if (program->reach)
            program->hash = hashed_files.hash_with(whole, settings, scope, *program);
        if (!scope.failed()) return RecipeProgram::to_recipe(std::move(program));
    }
    RecipeError error(Error(ErrorCode::invalid_input, {}));
    static_cast<Diagnostic&>(error) =
        *std::ranges::find(scope.findings, Severity::error, &Diagnostic::severity);
    error.findings = scope.findings;
    return error;
}

}  // namespace tileloom
