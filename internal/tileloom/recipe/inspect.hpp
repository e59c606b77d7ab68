#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <tileloom/dress/dress.hpp>
#include <tileloom/recipe/recipe.hpp>

// For authors. Each makes the level for that seed, and then makes it again step by step. If the
// recipe runs out of retries, they show its first attempt as far as that came.
namespace tileloom {

template <typename T>
struct Replayed {
    T shown;
    std::optional<Error> failure;  ///< If the recipe ran out of retries.
};

/// What one step did to a cell.
struct Cause {
    std::size_t step = 0;  ///< A place in `Recipe::steps`.
    std::vector<std::string> changes;
};

/// Why is this here? The steps that changed the cell, in order. It must lie on the map.
Result<Replayed<std::vector<Cause>>> explain_cell(const Recipe& recipe, std::uint64_t seed,
                                                  Point cell, const Job& job = {});

/// Whether some of its layers are the planes of LDtk's rules, of which a level uses only a few.
bool has_planes(const Recipe& recipe);

/// How often each rule of the recipe's `dress` steps applied in that seed's level.
struct RuleUse {
    DressRules::Rule rule;
    std::uint64_t matches = 0;
};

Result<std::vector<RuleUse>> count_rule_uses(const Recipe& recipe, std::uint64_t seed,
                                             const Job& job = {});

inline constexpr Color kept_cell_color{96, 96, 96, 255};
inline constexpr Color changed_cell_color{84, 190, 104, 255};

/// A pixel for each cell. What the step wrote is grey as it stands afterwards; cells that it added
/// or changed are green, those that it emptied red, and its new markers yellow.
Result<Replayed<Image>> picture_of_step(const Recipe& recipe, std::uint64_t seed, std::size_t step,
                                        const Job& job = {});

/// A pixel for each cell, from black at `low` to white at `high`.
Image picture_of_field(const rules::Raster<float>& values, float low = 0, float high = 1);

/// The tiles of a `wfc` step that has no `patterns`, for `wfc::analyse` and for drawing them.
struct SolverTiles {
    wfc::RuleSet rules;
    std::vector<SourceLocation> places;  ///< Of each tile.
    /// A map that holds only that tile. One that draws nothing shows its tags as colours.
    std::function<Result<Map>(wfc::TileIndex)> map_of;
};

std::vector<SolverTiles> solver_tiles(const Recipe& recipe);

}  // namespace tileloom
