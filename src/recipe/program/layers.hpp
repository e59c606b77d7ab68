#pragma once

#include "language/scope.hpp"
#include "language/value.hpp"
#include "program/program.hpp"

// What a recipe says of its map besides the cells: the layers' looks, the grid and the background.
namespace tileloom::recipe {

/// An entry of `layers`.
Type layer_type();

/// The keys that say how cells are laid out. They come before the tilesets, which fill their gaps.
void read_grid(Scope& scope, const Value& recipe);

/// The recipe's tilesets must have been added, since each layer of values adds one.
void read_layers(Scope& scope, const Value& recipe);

/// Once the steps are compiled, since the pieces that they place bring looks of their own.
void keep_looks(const Scope& scope, RecipeProgram& program);

}  // namespace tileloom::recipe
