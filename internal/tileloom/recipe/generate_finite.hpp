#pragma once

#include <tileloom/recipe/generate.hpp>
#include <tileloom/wfc/local_solve.hpp>

namespace tileloom {

/// The part of `generate` for a sound model and a map with no region. A program that calls only
/// this links no endless solver.
Result<Tiling, wfc::SolveError> generate_finite(wfc::SolveFunction solver, const TileModel& model,
                                                const GenerateOptions& options,
                                                const Job& job = {});

}  // namespace tileloom
