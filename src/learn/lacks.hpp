#pragma once

#include "draft.hpp"

namespace tileloom::learn {

/// Writes the recipe, with warnings of the tiles that lead nowhere, each noted beside its tile, and
/// of rules that fill no map. `remedy` says how to give a tile more neighbours.
Result<Learned> finish_draft(Draft draft, const std::string& file, const std::string& remedy);

/// Adds at most a screenful of them to the warning's details.
void list_some(const std::vector<std::string>& lines, Diagnostic& warning);

}  // namespace tileloom::learn
