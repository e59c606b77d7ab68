#pragma once

#include <tileloom/recipe/generate.hpp>

namespace tileloom {

/// What `generate` does when the options have a region.
Result<Tiling, wfc::SolveError> generate_window(const TileModel& model,
                                                const GenerateOptions& options, const Job& job);

}  // namespace tileloom
