#pragma once

#include "program/program.hpp"

// The planes on which LDtk's rules draw. They are layers of a level, but not of its board.
namespace tileloom::recipe {

/// Completes the recipe's dressings once all its steps are known, and adds their planes to
/// `Scope::layers`.
void add_planes(Scope& scope);

/// Draws the planes of a level whose other layers are still on the board. One without a tile is
/// left without cells.
Status draw_planes(const RecipeProgram& program, const rules::Board& board, Level& level,
                   const Job& job);

}  // namespace tileloom::recipe
