#pragma once

#include <cstdint>
#include <span>

#include <tileloom/recipe/recipe.hpp>

#include "invocation.hpp"

namespace tileloom::cli {

/// With the size and the parameters of the command line in `settings`.
Result<Recipe, RecipeError> load_input_recipe(Invocation& invocation, RecipeSettings settings = {});

/// Warns of each step whose count is 0, unless the recipe expects that.
void warn_of_idle_steps(Terminal& terminal, const Recipe& recipe,
                        std::span<const std::uint64_t> counts);

Exit inspect(Invocation& invocation, const Recipe& recipe);
Exit sweep(Invocation& invocation, const Recipe& recipe);

}  // namespace tileloom::cli
