#include "fill.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/recipe/sketch.hpp>

#include "generating.hpp"

namespace tileloom::cli {

Result<std::string> fill_map(Invocation& invocation, MapFile& file) {
    const Arguments& arguments = invocation.arguments;
    const auto map = std::ranges::find_if(file.maps, [&](const Map& level) {
        return file.maps.size() == 1 || arguments.level == level.name ||
               arguments.level == level.source_id ||
               arguments.level == level.place.world + '/' + level.name;
    });
    if (map == file.maps.end()) {
        std::vector<std::string_view> names(file.maps.size());
        std::ranges::transform(file.maps, names.begin(), &Map::name);
        if (arguments.level) {
            return Error(ErrorCode::invalid_input,
                         "there is no level " + in_quotes(*arguments.level),
                         suggest(*arguments.level, names));
        }
        return Error(ErrorCode::invalid_input, "the file holds " + count_of(names.size(), "map"),
                     "choose one with --level");
    }
    choose_seed(invocation);
    const SketchOptions options{arguments.generate.seed, arguments.region, arguments.layers};
    RecipeSettings settings = settings_for_sketch(*map, options);
    settings.parameters = arguments.generate.parameters;
    const auto recipe =
        load_recipe(arguments.learning.rules, settings, invocation.reader(), list_entries);
    if (!recipe) return Error(recipe.error());
    for (const Diagnostic& warning : recipe->warnings()) invocation.terminal.say(warning);

    const auto report = fill_sketch(*map, *recipe, options, invocation.job);
    if (!report) return report.error();
    for (Diagnostic warning : report->warnings) {
        warning.where.file = to_utf8(arguments.input);
        invocation.terminal.say(warning);
    }
    return fmt::format("{} filled, seed {}", count_of(report->cells, "cell"), options.seed);
}

}  // namespace tileloom::cli
