#pragma once

#include "language/scope.hpp"
#include "language/value.hpp"
#include "program/program.hpp"

// What a recipe says of its map besides the cells: the layers' looks, the grid and the background.
namespace tileloom::recipe {

/// An entry of `layers`.
Type layer_type();

/// The recipe's tilesets must have been added, since each layer of values adds one.
void read_layers(Scope& scope, const Value& recipe, RecipeProgram& program);

}  // namespace tileloom::recipe
