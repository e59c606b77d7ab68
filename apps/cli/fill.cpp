#include "fill.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/recipe/sketch.hpp>

#include "generating.hpp"

namespace tileloom::cli {

Result<std::string> fill_map(Invocation& invocation, MapFile& file) {
    const Arguments& arguments = invocation.arguments;
    if (file.maps.size() != 1) {
        return Error(ErrorCode::invalid_input,
                     "the file holds " + count_of(file.maps.size(), "map"),
                     "fill one of them, or choose it with --level");
    }
    choose_seed(invocation);
    const SketchOptions options{arguments.generate.seed, arguments.region, arguments.layers};
    RecipeSettings settings = settings_for_sketch(file.maps[0], options);
    settings.parameters = arguments.generate.parameters;
    const auto recipe = load_recipe(arguments.learning.rules, settings, invocation.reader());
    if (!recipe) return Error(recipe.error());
    for (const Diagnostic& warning : recipe->warnings()) invocation.terminal.say(warning);

    const auto report = fill_sketch(file.maps[0], *recipe, options, invocation.job);
    if (!report) return report.error();
    for (Diagnostic warning : report->warnings) {
        warning.where.file = to_utf8(arguments.input);
        invocation.terminal.say(warning);
    }
    return fmt::format("{} filled, seed {}", count_of(report->cells, "cell"), options.seed);
}

}  // namespace tileloom::cli
