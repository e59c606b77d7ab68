#pragma once

#include <bitset>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <tileloom/recipe/recipe_files.hpp>
#include <tileloom/rules/stamps.hpp>

#include "language/dressing.hpp"
#include "language/layer_look.hpp"
#include "language/palette.hpp"
#include "language/piece_object.hpp"
#include "language/term.hpp"
#include "promises/notes.hpp"

namespace tileloom::recipe {

/// What a name in a recipe stands for. All kinds share one set of names.
struct Name {
    enum class Kind : std::uint8_t { tag, field, marker, definition };

    Kind kind = Kind::tag;
    SourceLocation where;
    std::uint32_t index = 0;  ///< Of a tag or a field.
    bool used = false;
    /// Of a field, after the steps so far.
    Range range{0, 0};
    /// Of a marker type: which way it faces always matters.
    bool has_heading = false;

    // Of a parameter or an entry of `fields`, which is compiled when it is first used.
    DocumentNode formula;
    bool is_parameter = false;
    std::optional<Term> term;
    bool is_random = false;  ///< The formula has noise or chance in it.
};

/// "a tag", "a field" and so on.
std::string describe(Name::Kind kind);

/// Where the board holds a sketch. No recipe can name these, and no step writes them.
struct SketchParts {
    /// On a layer that the sketch leaves to its own rules. Any tile agrees with it.
    static constexpr std::uint16_t any_label = UINT16_MAX - 1;
    static bool is_drawn(std::uint16_t label) { return label != 0 && label != any_label; }

    rules::Tag painted;
    std::map<std::string, rules::Labels> layers;  ///< By the name of the recipe's layer.
    /// Those with LDtk's rules, which run on the finished map if it has none of its own.
    std::vector<std::shared_ptr<Dressing>> dressings;
};

/// The tiles of a `wfc` step, for authors to look at.
struct SolverStep {
    wfc::RuleSet rules;
    std::vector<rules::Stamp> stamps;
    std::vector<SourceLocation> places;
};

/// What the `autotile` steps so far have done with one terrain set.
struct TerrainNotes {
    std::vector<std::uint8_t> named;                 ///< Its colours that they named, in order.
    std::bitset<256> unnamed;                        ///< Others that they may have drawn.
    std::bitset<256> drawn;                          ///< Those that were a step's terrain.
    std::map<std::uint32_t, rules::Labels> records;  ///< By the index of a tile layer.
    std::optional<rules::Labels> seen;
};

/// What the steps build up while they are compiled, and the finished program keeps.
struct StepResults {
    rules::Layout layout;
    Palette palette;
    std::vector<rules::Stage> stages;
    /// The names of the stages that store formulas, which outlive the step that first needs them.
    std::set<std::string> formula_stages;
    std::map<std::string, LayerLook> layer_looks;
    std::optional<Color> background;  ///< As `Scope::cell_size`.
    std::vector<PieceObject> piece_objects;
    std::vector<PieceObjectLayer> piece_object_layers;
    std::optional<SketchParts> sketch;
    std::vector<SolverStep> solver_steps;
    std::vector<std::shared_ptr<Dressing>> dressings;  ///< Of the steps that run.
    /// What all of LDtk's planes have in place of a layer of the board. No stage writes it.
    std::optional<rules::Labels> no_labels;
};

/// All that is known while a recipe is compiled, and what has been made of it so far.
class Scope : public StepResults {
public:
    explicit Scope(RecipeFiles& recipe_files) : files(recipe_files) {}

    RecipeFiles& files;
    Size size;  ///< Empty if the map is endless.
    bool endless = false;
    std::optional<bool> wrap;  ///< See `RecipeSettings`.
    std::map<std::string, Name, std::less<>> names;
    /// The tile layers from the bottom up. Unless the recipe lists them, steps add them.
    std::vector<std::pair<std::string, rules::Labels>> layers;
    bool layers_are_listed = false;
    /// Each is the recipe's own word, or else that of the first map that its art came from.
    std::optional<Size> cell_size;
    std::optional<GridKind> grid;
    /// By the tileset and its terrain set.
    std::map<std::pair<std::uint32_t, std::uint32_t>, TerrainNotes> terrains;
    std::set<std::uint16_t> painted_labels;  ///< By the `paint` steps so far.
    /// The names that a later step will bring, for a better message when one is used too early.
    std::map<std::string, SourceLocation, std::less<>> later_names;
    std::vector<Diagnostic> findings;
    /// The fallbacks that values point to.
    std::deque<DocumentNode> made_nodes;
    /// Counts what hand-made pieces hold, which turns and legends can multiply.
    std::size_t piece_entries = 0;
    /// The formulas being compiled, each named by the one before.
    std::vector<std::string> open_formulas;
    /// For the rules hash: of each of the game's own steps that runs, its version and its keys.
    std::set<std::string> custom_versions;
    /// In all expressions. Formulas that name formulas can multiply it.
    std::size_t compiled_nodes = 0;
    std::size_t depth = 0;
    /// What is being compiled is ruled out by the parameters, so their values need not suit it.
    bool skipping = false;

    StepNotes notes;  ///< Of the step that is being compiled.
    /// What the steps so far have made solid, and in which tags.
    MarkerTypes solid_markers;
    std::set<rules::Part> blocked_tags;
    std::optional<rules::Tag> solids;  ///< See `PromisePlan::solids`.

    /// Returns the tag of that name, and brings it in if it is new. Records a fault if the name is
    /// another kind of thing. For names that come from a file, such as a stamp's tags.
    rules::Tag new_tag(std::string_view name, const SourceLocation& where);
    /// A layer for a step to draw on. One that a piece has styled gives up the name to a plain one.
    rules::Labels layer(std::string_view name, const SourceLocation& where, bool dual = false);
    /// At that place in `layers`. False, with a fault recorded, if there can be no such layer.
    bool insert_layer(const std::string& name, std::size_t place, const SourceLocation& where);
    /// The name itself if no layer has it, and otherwise such as "NAME #2".
    std::string free_layer_name(const std::string& name) const;

    /// Null if there is no such name. This does not count as a use of it.
    Name* find(std::string_view name);
    /// Null, with a fault recorded, if there is no such name.
    Name* look_up(std::string_view name, const SourceLocation& where);
    /// A layer that no recipe can name, for a step's own use.
    rules::Tag scratch_tag();
    rules::Field scratch_field();
    rules::Labels scratch_labels();

    void fail(const SourceLocation& where, std::string cause, std::string remedy = {});
    /// An error from another file keeps its place, and says what referred to that file.
    void fail(const SourceLocation& where, Error error);
    void warn(const SourceLocation& where, std::string cause, std::string remedy = {});
    bool failed() const;

    /// Null, with a fault recorded, unless it is new or already of that kind.
    Name* declare(std::string_view name, Name::Kind kind, const SourceLocation& where);
};

}  // namespace tileloom::recipe
