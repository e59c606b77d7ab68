#pragma once

#include "language/scope.hpp"
#include "language/value.hpp"

namespace tileloom::recipe {

/// Adds an entry of a recipe's `tilesets` to the palette.
void add_tileset(Scope& scope, const Value& entry);

Color read_color(const Value& value);

}  // namespace tileloom::recipe
