#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/recipe/recipe.hpp>
#include <tileloom/rules/cells.hpp>
#include <tileloom/rules/window.hpp>

#include "language/scope.hpp"
#include "promises/plan.hpp"

namespace tileloom {

namespace recipe {

/// What markers of one type become.
struct Blueprint {
    struct Computed {
        std::string name;
        rules::Filter value;
        bool is_flag = false;
        bool is_whole = false;
    };

    std::string class_name;
    std::vector<rules::WeightedLabel> tiles;
    rules::Attributes properties;
    std::vector<Computed> computed;
    bool has_heading = false;  ///< Even when it is 0.
};

enum class CollisionFrom : std::uint8_t { walkable, tiles, nothing };
enum class CollisionAs : std::uint8_t { rectangles, outlines };

}  // namespace recipe

/// What a `Recipe` holds.
struct RecipeProgram : recipe::StepResults {
    static const RecipeProgram& of(const Recipe& recipe) { return *recipe.program_; }
    static Recipe to_recipe(std::shared_ptr<const RecipeProgram> program) {
        return Recipe(std::move(program));
    }

    const recipe::LayerLook& look_of(const std::string& layer) const {
        static const recipe::LayerLook plain;
        const auto found = layer_looks.find(layer);
        return found == layer_looks.end() ? plain : found->second;
    }

    std::size_t first_stage_of(std::size_t step) const {
        return step == 0 ? 0 : step_ends[step - 1];
    }

    Size size;
    Size tile_size{16, 16};
    bool is_isometric = false;
    bool wraps = false;  ///< `RecipeSettings::wrap` asked for it.
    std::uint32_t retries = 0;
    std::optional<std::int32_t> reach;  ///< If it is endless.
    std::string hash;                   ///< Likewise.

    std::vector<Recipe::Step> steps;
    std::vector<std::size_t> step_ends;  ///< For each step, one past its last stage.
    recipe::PromisePlan promises;
    std::vector<Recipe::Parameter> parameters;
    std::vector<std::string> field_names;
    std::vector<std::string> layer_names;
    std::vector<rules::Labels> layers;
    std::optional<rules::Tag> walkable;
    std::vector<rules::Field> probes;
    std::map<std::string, recipe::Blueprint, std::less<>> blueprints;  ///< By marker type.
    recipe::CollisionFrom collision_from = recipe::CollisionFrom::nothing;
    recipe::CollisionAs collision_as = recipe::CollisionAs::rectangles;
    rules::Attributes properties;  ///< Of the map.
    std::vector<Diagnostic> warnings;
};

namespace recipe {

/// Of that attempt's board.
std::uint64_t seed_of_attempt(std::uint64_t seed, std::uint32_t attempt);

/// The board on which that attempt runs, counting from 0. An endless recipe's has its reach as
/// a margin.
Result<rules::Board> make_board(const RecipeProgram& program, std::uint64_t seed,
                                std::uint32_t attempt);

/// Makes a finite level, as often as it takes. `prepare` sees each attempt's board first.
/// `was_careful` learns whether the last attempt was a careful one, as `Audit` describes.
Result<Level> attempt_levels(const RecipeProgram& program, std::uint64_t seed,
                             const std::function<void(rules::Board&)>& prepare, const Job& job,
                             bool* was_careful = nullptr);

/// All that a level is read from once the stages have run.
rules::Access access_of_level(const RecipeProgram& program);

/// Fails unless the recipe is endless.
Result<rules::WindowMaker> windows_of(const RecipeProgram& program, std::uint64_t seed,
                                      std::size_t cache_bytes);
/// `windows` must come from the same program and seed.
Result<Level> level_in(const RecipeProgram& program, const rules::WindowMaker& windows,
                       std::uint64_t seed, Rect region, const Job& job);

std::vector<LevelEntity> make_entities(const RecipeProgram& program, const rules::Board& board,
                                       Rect area);

}  // namespace recipe
}  // namespace tileloom
