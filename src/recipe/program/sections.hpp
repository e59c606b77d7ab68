#pragma once

#include <optional>

#include "program/program.hpp"
#include "steps/step.hpp"

// The sections of a recipe: its includes, tilesets, grid, layers, steps and requirements.
namespace tileloom::recipe {

/// Checks the version and the outline of a document and of all that it includes, and joins them
/// into one. After a fault in `scope`, the result is of no use.
DocumentNode with_includes(Scope& scope, const DocumentNode& document);

/// Adds an entry of a recipe's `tilesets` to the palette.
void add_tileset(Scope& scope, const Value& entry);

Color read_color(const Value& value);

/// An entry of `layers`.
Type layer_type();

/// The keys that say how cells are laid out. They come before the tilesets, which fill their gaps.
void read_grid(Scope& scope, const Value& recipe);

/// The recipe's tilesets must have been added, since each layer of values adds one.
void read_layers(Scope& scope, const Value& recipe);

/// Compiles the recipe's `steps`, with the groups that they use, into `scope`, and lists them in
/// `program`. Returns false if a step could not even be read, so that its names are unknown.
bool compile_steps(Scope& scope, const Value& recipe, std::span<const CustomStep> customs,
                   RecipeProgram& program);

/// A stage that fails with `budget_exhausted` unless the `require` line holds.
std::optional<rules::Stage> compile_requirement(Scope& scope, const DocumentNode& line);

/// The keys of a whole recipe.
const Type& recipe_type();

/// The keys of one step, with those that all steps share.
Type type_of(const StepKind& kind);

}  // namespace tileloom::recipe
