#pragma once

#include <tileloom/recipe/tile_model.hpp>
#include <tileloom/wfc/local_solve.hpp>

namespace tileloom {

/// Solves with the start cell in place. On success `options` holds its pin, for later steps.
Result<wfc::Solution, wfc::SolveError> solve_from_start(wfc::SolveFunction solver,
                                                        const wfc::RuleSet& rules,
                                                        const StartCell& start,
                                                        wfc::SolveOptions& options, const Job& job);

}  // namespace tileloom
