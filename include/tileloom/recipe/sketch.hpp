#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/recipe/recipe.hpp>

// Completes a map that a designer has begun. docs/sketches.md has the details.
namespace tileloom {

struct SketchOptions {
    std::uint64_t seed = 0;
    /// These cells are made again, and no others. Without it, the empty cells are filled.
    std::optional<Rect> reroll;
    /// Cells under a tile or an object of these layers stay as they are in any case.
    std::vector<std::string> locks;
};

/// For loading the recipe that will fill `map`. Add its parameters.
RecipeSettings settings_for_sketch(const Map& map, const SketchOptions& options = {});

struct SketchReport {
    std::uint64_t cells = 0;  ///< How many were filled.
    std::vector<Diagnostic> warnings;
};

/// Fills the cells so that they fit those around them. It fails as `generate` does, and then
/// leaves the map as it was. It leaves the auto-layers of a map's own LDtk rules to
/// `refresh_dressing`.
Result<SketchReport> fill_sketch(Map& map, const Recipe& recipe, const SketchOptions& options = {},
                                 const Job& job = {});

}  // namespace tileloom
