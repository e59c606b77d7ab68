#include <tileloom/formats/recipe_file.hpp>

#include <tileloom/formats/world_file.hpp>

#include "options/groups.hpp"

namespace tileloom::cli {
namespace {

CLI::App& add_rule_command(CLI::App& app, const std::string& name, const std::string& help,
                           Command command, Arguments& arguments) {
    CLI::App& sub = add_command(app, name, help, command, arguments);
    add_text(
        sub, "RULES", "FILE",
        "A recipe (.yaml), a BlazinWFC definition (.js, .mjs, .json) or an mxgmn tile set (.xml)",
        [&](const std::string& text) { arguments.input = path_from_utf8(text); })
        ->required();
    add_rule_file_settings(sub, arguments);
    add_recipe_settings(sub, arguments);
    return sub;
}

void add_solving(CLI::App& app, Arguments& arguments) {
    GenerateOptions& options = arguments.generate;
    add_seed(app, "Default: a random one, which is printed", arguments);
    CLI::Option* wrap = app.add_flag_function(
        "--wrap", [&](std::int64_t count) { options.wrap = count > 0; },
        "Opposite edges fit (default for BlazinWFC definitions)");
    app.add_flag_function(
           "--no-wrap", [&](std::int64_t count) { options.wrap = count <= 0; }, "Edges are free")
        ->excludes(wrap);
    add_rect(app, "--region", "A window on the endless map; X and Y may be negative",
             options.region)
        ->excludes("--size", wrap);
    add_choice<wfc::RoomHandling>(app, "--rooms", {"keep", "fill", "open"},
                                  "What becomes of floor that is cut off from the largest room",
                                  options.rooms);
    app.add_option("--floor", arguments.rules_options.floor,
                   "A tile name or type that is floor; repeatable")
        ->type_name("NAME")
        ->allow_extra_args(false);
    add_choice<wfc::Order>(app, "--order", {"fewest", "scanline"},
                           "Which cell is decided next (default: fewest options)", options.order);
    add_number(app, "--effort", "Multiplies the budget for dead ends (default: 1)", 1,
               wfc::max_effort,
               [&](std::uint64_t effort) { options.effort = static_cast<std::uint32_t>(effort); });
    add_threads(app, arguments);
    app.add_flag("-q,--quiet", arguments.quiet, "Print only errors, warnings and a random seed");
}

void refuse_given(const CLI::App& command, std::initializer_list<std::string> flags,
                  const char* why) {
    for (const std::string& flag : flags) {
        const CLI::Option* option = command.get_option_no_throw(flag);
        if (option != nullptr && option->count() > 0) throw CLI::ValidationError(flag + why);
    }
}

}  // namespace

void add_rule_commands(CLI::App& app, Arguments& arguments) {
    CLI::App& generate = add_rule_command(app, "generate", "Make a map from a recipe or rules",
                                          Command::generate, arguments);
    add_outputs(generate, "-o,--output", map_outputs, arguments);
    add_saving(generate, arguments);
    add_solving(generate, arguments);

    CLI::App& bench = add_rule_command(
        app, "bench", "Make maps with seeds N, N+1, ... and print the mean seconds a map",
        Command::bench, arguments);
    add_number(bench, "--runs", "How many maps (default: 10)", 1, 1'000'000'000,
               [&](std::uint64_t runs) { arguments.runs = static_cast<std::uint32_t>(runs); });
    bench.add_flag("--json", arguments.json, "Print the mean, median, fastest and slowest as JSON");
    add_solving(bench, arguments);

    CLI::App& check = add_rule_command(app, "check", "Find and explain faults in a recipe or rules",
                                       Command::check, arguments);
    check.add_flag("--strict", arguments.strict, "Fail on warnings too");
    add_outputs(check, "-o,--output", map_outputs.first(1), arguments)
        ->required(false)
        ->description("A .png of each tile that cannot be placed, and of what would mend it");
}

void refuse_misplaced_flags(const CLI::App& command, const Arguments& arguments) {
    if (arguments.command == Command::learn) refuse_misplaced_learning_flags(command, arguments);
    const bool is_view = arguments.command == Command::view;
    if (arguments.command > Command::sweep && !is_view) return;
    const auto format = map_format_of(arguments.input);
    if (is_view &&
        (is_world_path(arguments.input) || format.value_or(MapFormat::grid) != MapFormat::grid)) {
        refuse_given(command,
                     {"--size", "--set", "--endless", "--subset", "--tileset", "--tile-size"},
                     " is only for rules, and not for a map");
        return;
    }
    if (!is_recipe_path(arguments.input)) {
        if (arguments.command > Command::check && !is_view)
            throw CLI::ValidationError(command.get_name() +
                                       " takes a recipe, which ends in .yaml or .yml");
        if (command.count("--set") > 0) throw CLI::ValidationError("--set is only for recipes");
        return;
    }
    if (arguments.command == Command::inspect && !arguments.outputs.empty() && !arguments.show &&
        !arguments.step)
        throw CLI::ValidationError("say what to draw, with --show or --step");
    refuse_given(command,
                 {"--subset", "--tileset", "--tile-size", "--wrap", "--no-wrap", "--rooms",
                  "--floor", "--order", "--effort"},
                 " is only for rule files, and not for a recipe");
}

}  // namespace tileloom::cli
