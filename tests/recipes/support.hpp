#pragma once

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <vector>

#include <tileloom/formats/recipe_file.hpp>

#include "formats/in_memory.hpp"

namespace tileloom::testing {

/// Loads `text`, after the line "tileloom: 1", as the file "recipe.yaml" with any others beside it.
inline Result<Recipe, RecipeError> compile_recipe(const std::string& text,
                                                  const RecipeSettings& settings = {},
                                                  MemoryFiles others = {}) {
    others["recipe.yaml"] = "tileloom: 1\n" + text;
    return load_recipe("recipe.yaml", settings, reader_of(std::move(others)));
}

/// Ends the test with the error's text if there is no value.
template <typename T, typename E>
T checked(Result<T, E> result) {
    if (!result) throw std::runtime_error(to_string(result.error()));
    return *std::move(result);
}

inline Recipe recipe_of(const std::string& text, const RecipeSettings& settings = {},
                        MemoryFiles others = {}) {
    return checked(compile_recipe(text, settings, std::move(others)));
}

inline Recipe example_recipe(const std::string& name, const RecipeSettings& settings = {}) {
    return checked(load_recipe(TILELOOM_SOURCE_DIR "/examples/" + name + "/recipe.yaml", settings));
}

/// `probes` are expressions, such as the names of tags, whose values end up in `Level::probes`.
inline Level level_of(const std::string& text, std::vector<std::string> probes = {},
                      std::uint64_t seed = 1) {
    return checked(generate(recipe_of(text, {.probes = std::move(probes)}), seed));
}

/// All the errors and warnings of loading it.
inline std::string findings_of(const std::string& text, MemoryFiles others = {}) {
    const auto recipe = compile_recipe(text, {}, std::move(others));
    return joined(recipe ? recipe->warnings() : recipe.error().findings);
}

/// A line for each row, with '#' where the value is above 0 and '.' elsewhere.
template <typename T>
std::string drawn(const rules::Raster<T>& values) {
    std::string text;
    for (std::int32_t y = values.area().y; y < values.area().bottom(); ++y) {
        for (const T value : values.row(y)) text += value > 0 ? '#' : '.';
        text += '\n';
    }
    return text;
}

inline std::vector<LevelEntity> entities_of(const Level& level, const std::string& class_name) {
    std::vector<LevelEntity> found = level.entities;
    std::erase_if(found,
                  [&](const LevelEntity& entity) { return entity.class_name != class_name; });
    return found;
}

/// The tests' own flood fill: the steps from `start` to each cell of `open`, or -1.
inline Grid<int> flood(const rules::Mask& open, Point start) {
    Grid<int> steps(open.area().size(), -1);
    std::vector<Point> queue;
    if (open[start] != 0) queue.push_back(start);
    steps[start] = queue.empty() ? -1 : 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const Point from = queue[next];
        for (const Side side : all_sides) {
            const Point to = from + step(side);
            if (!open.area().contains(to) || open[to] == 0 || steps[to] >= 0) continue;
            steps[to] = steps[from] + 1;
            queue.push_back(to);
        }
    }
    return steps;
}

}  // namespace tileloom::testing
