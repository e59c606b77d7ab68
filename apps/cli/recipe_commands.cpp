#include "recipe_commands.hpp"

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/formats/plain_grid.hpp>
#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/tools/level_outputs.hpp>

#include "commands.hpp"
#include "findings_picture.hpp"
#include "generating.hpp"
#include "tile_faults.hpp"

namespace tileloom::cli {
namespace {

Result<Level> make_level(Invocation& invocation, const Recipe& recipe, std::uint64_t seed) {
    const std::optional<Rect>& region = invocation.arguments.generate.region;
    return region ? generate(recipe, seed, *region, invocation.job)
                  : generate(recipe, seed, invocation.job);
}

Exit generate_level(Invocation& invocation, const Recipe& recipe) {
    tools::LevelOutputs outputs(invocation.files, recipe.layer_names());
    if (const Status fits = outputs.check_picture(recipe.size(), recipe.tile_size()); !fits)
        return invocation.fail(fits.error());
    if (const Status ready = outputs.open(); !ready) return invocation.fail(ready.error());

    const auto level = make_level(invocation, recipe, invocation.arguments.generate.seed);
    if (!level) return invocation.fail(level.error());
    const auto written = outputs.write(
        {
            .size = recipe.size(),
            .seed = invocation.arguments.generate.seed,
            .map = [&] { return to_map(recipe, *level); },
            .csv = [&](std::size_t layer,
                       const ByteSink& sink) { return write_csv(*level, layer, sink); },
            .grid = [&](const ByteSink& sink) { return write_plain_grid(recipe, *level, sink); },
        },
        invocation.arguments.save, invocation.job);
    if (!written) return invocation.fail(written.error());
    invocation.warn(*written);

    // A window may well lie where a step has nothing to do.
    if (!recipe.reach()) warn_of_idle_steps(invocation.terminal, recipe, level->counts);
    const Status replaced =
        invocation.commit(fmt::format("{}, seed {}", to_string(recipe.size()), level->seed));
    return replaced ? Exit::done : invocation.fail(replaced.error());
}

Exit bench_levels(Invocation& invocation, const Recipe& recipe) {
    std::uint64_t retries = 0;
    const auto seconds = time_runs(invocation, [&](std::uint64_t seed) -> Status {
        const auto level = make_level(invocation, recipe, seed);
        if (!level) return level.error();
        retries += level->retries;
        return {};
    });
    if (!seconds) return invocation.fail(seconds.error());
    print_timings(invocation.arguments, *seconds, "retries", retries);
    return Exit::done;
}

Exit check_recipe(Invocation& invocation, const Recipe& recipe) {
    constexpr std::size_t most_tile_faults = 100;
    std::vector<Diagnostic> findings = recipe.warnings();
    const std::vector<SolverTiles> sets = solver_tiles(recipe);
    for (const SolverTiles& tiles : sets) {
        std::vector<TileFault> faults = find_tile_faults(tiles.rules);
        faults.resize(std::min(faults.size(), most_tile_faults));
        for (const TileFault& fault : faults) {
            if (std::ranges::count(findings, fault.description, &Diagnostic::message) == 0)
                findings.push_back(
                    {tiles.places[fault.tile], fault.description, {}, {}, Severity::warning});
        }
    }
    const Exit status =
        print_findings(invocation.arguments, findings, count_of(recipe.steps().size(), "step"));
    const Status drawn =
        invocation.arguments.outputs.empty() ? Status() : draw_findings(invocation, sets);
    return drawn ? status : invocation.fail(drawn.error());
}

}  // namespace

Result<Recipe, RecipeError> load_input_recipe(Invocation& invocation, RecipeSettings settings) {
    const GenerateOptions& options = invocation.arguments.generate;
    settings.size = options.region ? options.region->size() : options.size;
    settings.endless = options.region.has_value();
    settings.parameters = options.parameters;
    return load_recipe(invocation.arguments.input, settings, invocation.reader(), list_entries);
}

void warn_of_idle_steps(Terminal& terminal, const Recipe& recipe,
                        std::span<const std::uint64_t> counts) {
    for (std::size_t index = 0; index < counts.size(); ++index) {
        const Recipe::Step& step = recipe.steps()[index];
        if (counts[index] != 0 || step.quiet) continue;
        terminal.say(Diagnostic{.where = step.where,
                                .message = "the step " + in_quotes(step.name) + " matched nothing",
                                .hint = "if that is no surprise, give it \"quiet: true\"",
                                .severity = Severity::warning});
    }
}

Exit run_on_recipe(Invocation& invocation) {
    const Arguments& arguments = invocation.arguments;
    const auto recipe = load_input_recipe(invocation);
    const std::vector<Diagnostic>& findings = recipe ? recipe->warnings() : recipe.error().findings;
    const bool readable = recipe || recipe.error().code == ErrorCode::invalid_input;
    if (arguments.command == Command::check && readable)
        return recipe ? check_recipe(invocation, *recipe) : print_findings(arguments, findings, "");
    for (const Diagnostic& finding : findings) invocation.terminal.say(finding);
    if (!recipe) return invocation.leave_outputs(recipe.error().code);

    if (arguments.command == Command::sweep) return sweep(invocation, *recipe);
    choose_seed(invocation);
    if (arguments.command == Command::inspect) return inspect(invocation, *recipe);
    return arguments.command == Command::bench ? bench_levels(invocation, *recipe)
                                               : generate_level(invocation, *recipe);
}

}  // namespace tileloom::cli
