#pragma once

#include <span>

#include <tileloom/recipe/inspect.hpp>

#include "invocation.hpp"

namespace tileloom::cli {

/// Draws a numbered panel for each tile that cannot be placed, writes the picture to the outputs,
/// and prints what each panel shows.
Status draw_findings(Invocation& invocation, std::span<const SolverTiles> sets);

}  // namespace tileloom::cli
