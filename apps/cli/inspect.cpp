#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/recipe/inspect.hpp>

#include "recipe_commands.hpp"

namespace tileloom::cli {
namespace {

/// An author most needs to see a level when it fails, so that is only a warning here.
void warn_of_failure(Invocation& invocation, Diagnostic failure, std::string what_follows) {
    failure.severity = Severity::warning;
    failure.hint = "what follows is " + std::move(what_follows);
    invocation.terminal.say(failure);
}

Result<Level> reload_and_generate(Invocation& invocation, const RecipeSettings& settings) {
    const auto recipe = load_input_recipe(invocation, settings);
    if (!recipe) return Error(recipe.error());
    return generate(*recipe, invocation.arguments.generate.seed, invocation.job);
}

bool ran_out_of_retries(const Result<Level>& level) {
    return !level && level.error().code == ErrorCode::budget_exhausted;
}

/// `recipe` has no probes, so it serves only where none is asked for.
Result<Level> level_to_inspect(Invocation& invocation, const Recipe& recipe,
                               RecipeSettings settings) {
    auto level = settings.probes.empty()
                     ? generate(recipe, invocation.arguments.generate.seed, invocation.job)
                     : reload_and_generate(invocation, settings);
    if (!ran_out_of_retries(level)) return level;
    settings.skip_requirements = true;
    auto unchecked = reload_and_generate(invocation, settings);
    if (unchecked)
        warn_of_failure(invocation, level.error(),
                        "a level without the \"require\" lines or the steps' promises");
    if (!ran_out_of_retries(unchecked)) return unchecked;
    Error error = unchecked.error();
    error.hint = "--why, and --step with an earlier step, show how far the first attempt came";
    return error;
}

void warn_if_it_fails(Invocation& invocation, const Recipe& recipe) {
    const auto level = generate(recipe, invocation.arguments.generate.seed, invocation.job);
    if (ran_out_of_retries(level)) warn_of_failure(invocation, level.error(), "the first attempt");
}

Status list_steps(Invocation& invocation, const Recipe& recipe) {
    const auto level = level_to_inspect(invocation, recipe, {});
    if (!level) return level.error();
    invocation.terminal.clear_progress();
    fmt::print("step  line    matched  name\n");
    for (std::size_t index = 0; index < recipe.steps().size(); ++index) {
        const Recipe::Step& step = recipe.steps()[index];
        fmt::print("{:4}  {:4}  {:9}  {}\n", index + 1, step.where.line, level->counts[index],
                   in_quotes(step.name));
    }
    fmt::print("entities: {}; retries: {}\n", level->entities.size(), level->retries);
    warn_of_idle_steps(invocation.terminal, recipe, level->counts);
    return {};
}

Status say_why(Invocation& invocation, const Recipe& recipe, Point cell) {
    const auto causes =
        explain_cell(recipe, invocation.arguments.generate.seed, cell, invocation.job);
    if (!causes) return causes.error();
    warn_if_it_fails(invocation, recipe);
    invocation.terminal.clear_progress();
    if (causes->empty()) fmt::print("No step changed cell {}.\n", to_string(cell));
    for (const Cause& cause : *causes) {
        const Recipe::Step& step = recipe.steps()[cause.step];
        fmt::print("{}:{}: {}\n", step.where.file, step.where.line, in_quotes(step.name));
        for (const std::string& change : cause.changes) fmt::print("  {}\n", change);
    }
    return {};
}

Result<Image> draw_expression(Invocation& invocation, const Recipe& recipe,
                              const std::string& expression) {
    const auto level = level_to_inspect(invocation, recipe, {.probes = {expression}});
    if (!level) return level.error();
    const auto [lowest, highest] = std::ranges::minmax(level->probes[0].cells());
    // Weights and tags keep their own scale, so that their pictures can be used as they are.
    const float low = std::min(lowest, 0.0F);
    const float high = std::max(highest, 1.0F);
    invocation.terminal.note(
        fmt::format("It runs from {:.4g} to {:.4g}. Black is {:.4g} and white is {:.4g}.", lowest,
                    highest, low, high));
    return picture_of_field(level->probes[0], low, high);
}

Result<Image> draw_step(Invocation& invocation, const Recipe& recipe, const std::string& wanted) {
    std::vector<std::string_view> names;
    for (const Recipe::Step& step : recipe.steps()) {
        if (wanted == step.name || wanted == std::to_string(names.size() + 1))
            return picture_of_step(recipe, invocation.arguments.generate.seed, names.size(),
                                   invocation.job);
        names.push_back(step.name);
    }
    return Error(ErrorCode::invalid_input, "there is no step " + in_quotes(wanted),
                 suggest(wanted, names), {to_utf8(invocation.arguments.input)});
}

Status draw(Invocation& invocation, const Recipe& recipe) {
    const Arguments& arguments = invocation.arguments;
    const auto picture = arguments.show
                             ? draw_expression(invocation, recipe, *arguments.show)
                             : draw_step(invocation, recipe, arguments.step.value_or(""));
    if (!picture) return picture.error();
    if (!arguments.show) warn_if_it_fails(invocation, recipe);
    return save_zoomed(invocation, *picture, arguments.zoom.value_or(1));
}

}  // namespace

Exit inspect(Invocation& invocation, const Recipe& recipe) {
    const Arguments& arguments = invocation.arguments;
    Status shown;
    if (arguments.why) {
        shown = say_why(invocation, recipe, *arguments.why);
    } else {
        shown =
            arguments.outputs.empty() ? list_steps(invocation, recipe) : draw(invocation, recipe);
    }
    return shown ? Exit::done : invocation.fail(shown.error());
}

}  // namespace tileloom::cli
