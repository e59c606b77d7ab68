#include <tileloom/formats/world_file.hpp>

#include "options/groups.hpp"

namespace tileloom::cli {
namespace {

constexpr const char* random_seed = "Default: a random one, which is printed";

CLI::App& add_rule_command(CLI::App& app, const std::string& name, const std::string& help,
                           Command command, Arguments& arguments) {
    CLI::App& sub = add_command(app, name, help, command, arguments);
    add_required_path(
        sub, "RULES",
        "A recipe (.yaml), a BlazinWFC definition (.js, .mjs, .json) or an mxgmn tile set (.xml)",
        arguments.input);
    add_rules_settings(sub, arguments);
    return sub;
}

/// What every command that makes levels takes.
void add_solving(CLI::App& app, const std::string& seed_help, Arguments& arguments) {
    RulesSettings& rules = arguments.rules;
    add_seed(app, seed_help, arguments);
    CLI::Option* wrap = app.add_flag_function(
        "--wrap", [&](std::int64_t count) { rules.wrap = count > 0; },
        "Opposite edges fit (default for BlazinWFC definitions)");
    app.add_flag_function(
           "--no-wrap", [&](std::int64_t count) { rules.wrap = count <= 0; }, "Edges are free")
        ->excludes(wrap);
    const auto add_parameter = [&](const std::string& name, const std::vector<std::string>& words,
                                   const std::string& help) {
        add_one_of(app, "--" + name, words, help, [&rules, name, words](std::size_t index) {
            rules.parameters[name] = words[index];
        });
    };
    add_parameter("rooms", {"keep", "fill", "open"},
                  "What becomes of floor that is cut off from the largest room");
    add_parameter("order", {"fewest", "scanline"},
                  "Which cell is decided next (default: fewest options)");
    app.add_option_function<std::vector<std::string>>(
           "--floor",
           [&](const std::vector<std::string>& names) {
               rules.parameters["floor"] = CLI::detail::join(names, "\n") + '\n';
           },
           "A tile name or type that is floor; repeatable")
        ->type_name("NAME")
        ->allow_extra_args(false);
    add_number(app, "--effort", "Multiplies the budget for dead ends (default: 1)", 1,
               wfc::max_effort,
               [&](std::uint64_t effort) { rules.parameters["effort"] = std::to_string(effort); });
    add_threads(app, arguments);
    app.add_flag("-q,--quiet", arguments.quiet,
                 "Print only results, errors, warnings and a random seed");
}

void add_region(CLI::App& app, Arguments& arguments) {
    add_rect(app, "--region", "A window on the endless map; X and Y may be negative",
             arguments.region)
        ->excludes("--size", "--wrap");
}

void add_into(CLI::App& app, Arguments& arguments) {
    const auto take = [&](const std::string& text) {
        arguments.save.into.emplace().path = path_from_utf8(text);
        if (map_format_of(arguments.save.into->path) != MapFormat::ldtk)
            throw CLI::ValidationError("--into takes an .ldtk project, not " + in_quotes(text));
    };
    CLI::Option* into = add_text(
        app, "--into", "FILE",
        "Add the level to this LDtk project, or to a copy if an output ends in .ldtk", take);
    add_name(app, "--level", "The level to add or to replace (default: a new one, Seed_N)",
             arguments.level)
        ->needs(into);
}

void add_runs(CLI::App& app, std::int32_t most, Arguments& arguments) {
    add_count(app, "--runs", "How many seeds (default: 10)", 1, most, arguments.runs);
}

}  // namespace

void add_rule_commands(CLI::App& app, Arguments& arguments) {
    CLI::App& generate = add_rule_command(app, "generate", "Make a map from a recipe or rules",
                                          Command::generate, arguments);
    add_outputs(generate, "-o,--output", map_outputs(), arguments)->required(false);
    add_into(generate, arguments);
    add_saving(generate, arguments);
    add_solving(generate, random_seed, arguments);
    add_region(generate, arguments);

    CLI::App& bench = add_rule_command(
        app, "bench", "Make maps with seeds N, N+1, ... and print the mean seconds a map",
        Command::bench, arguments);
    add_runs(bench, 1'000'000'000, arguments);
    bench.add_flag("--json", arguments.json, "Print the mean, median, fastest and slowest as JSON");
    add_solving(bench, random_seed, arguments);
    add_region(bench, arguments);

    CLI::App& check = add_rule_command(app, "check", "Find and explain faults in a recipe or rules",
                                       Command::check, arguments);
    check.add_flag("--strict", arguments.strict, "Fail on warnings too");
    add_outputs(check, "-o,--output", {".png"}, arguments)
        ->required(false)
        ->description("A .png of each tile that cannot be placed, and of what would mend it");

    CLI::App& inspect =
        add_rule_command(app, "inspect", "Show what each step does", Command::inspect, arguments);
    add_solving(inspect, random_seed, arguments);
    CLI::Option* output = add_outputs(inspect, "-o,--output", {".png"}, arguments)->required(false);
    CLI::Option* why =
        add_point(inspect, "--why",
                  "List the steps that changed this cell, or the rules that drew it in a map",
                  arguments.why)
            ->excludes(output);
    add_name(inspect, "--level", "One level of a world or a project", arguments.level)->needs(why);
    CLI::Option* show =
        add_text(inspect, "--show", "EXPRESSION", "Draw a field, a tag or any expression in grey",
                 [&](const std::string& text) { arguments.show = text; })
            ->needs(output)
            ->excludes(why);
    add_name(inspect, "--step", "Draw what one step changes; give its name or its number",
             arguments.step)
        ->needs(output)
        ->excludes(show);
    add_count(inspect, "--zoom", "Pixels for each cell (default: 1)", 1, 64, arguments.zoom)
        ->needs(output);

    CLI::App& sweep = add_rule_command(
        app, "sweep", "Try seeds N, N+1, ..., list the failures, and draw a contact sheet",
        Command::sweep, arguments);
    add_solving(sweep, "The first (default: 0)", arguments);
    add_outputs(sweep, "-o,--output", {".png"}, arguments)->required(false);
    add_runs(sweep, 1'000'000, arguments);
    sweep.add_flag("--unmatched", arguments.unmatched,
                   "List the rules of dress steps that matched nothing");
}

void add_author_commands(CLI::App& app, Arguments& arguments) {
    CLI::App& start = add_command(app, "new", "Write a recipe with its art into a new folder",
                                  Command::start, arguments);
    add_text(start, "NAME", "FOLDER", "It must be missing or empty", [&](const std::string& text) {
        if (text.empty()) throw CLI::ValidationError("the folder needs a name");
        arguments.input = path_from_utf8(text);
    })->required();
    add_word(start, "--example", {"dungeon", "island", "caves"},
             "What to start from (default: dungeon)", arguments.example);

    CLI::App& schema = add_command(app, "schema", "Print the JSON Schema of recipes, for editors",
                                   Command::schema, arguments);
    schema.add_flag("--reference", arguments.reference, "Print the reference page instead");
}

void add_view_command(CLI::App& app, Arguments& arguments) {
    CLI::App& view = add_command(
        app, "view", "Open a map, a recipe or rules in a window, and follow its changes",
        Command::view, arguments);
    add_required_path(view, "FILE", "A map of Tiled or LDtk, a world file, a recipe or rules",
                      arguments.input);
    add_seed(view, "Default: a random one", arguments);
    add_rules_settings(view, arguments);
    view.add_flag("--endless", arguments.rules.endless, "Stream an endless world around the view")
        ->excludes("--size");
    add_threads(view, arguments);
}

void complete_outputs(Arguments& arguments) {
    if (arguments.command == Command::inspect && is_map_file(arguments.input)) {
        if (!arguments.why) throw CLI::ValidationError("for a map, name a cell with --why X,Y");
        arguments.command = Command::dress;
    }
    if (arguments.command == Command::inspect && arguments.level)
        throw CLI::ValidationError("--level is only for a map, and not for rules");
    if (arguments.command == Command::dress && arguments.outputs.empty() && !arguments.why &&
        !arguments.unmatched)
        throw CLI::RequiredError("--output");
    if (arguments.command != Command::generate) return;
    std::optional<IntoProject>& into = arguments.save.into;
    if (!into && arguments.outputs.empty()) throw CLI::RequiredError("--output");
    if (!into) return;
    into->level = arguments.level;
    const auto is_project = [](const auto& path) { return map_format_of(path) == MapFormat::ldtk; };
    if (std::ranges::none_of(arguments.outputs, is_project))
        arguments.outputs.insert(arguments.outputs.begin(), into->path);
}

void refuse_misplaced_flags(const CLI::App& command, const Arguments& arguments) {
    if (arguments.command == Command::learn) refuse_misplaced_learning_flags(command, arguments);
    if (arguments.command == Command::inspect && !arguments.outputs.empty() && !arguments.show &&
        !arguments.step)
        throw CLI::ValidationError("say what to draw, with --show or --step");
    const bool views_map = arguments.command == Command::view &&
                           (is_world_path(arguments.input) || is_map_file(arguments.input));
    if (!views_map) return;
    for (const std::string flag :
         {"--size", "--set", "--endless", "--subset", "--tileset", "--tile-size"}) {
        if (command.count(flag) > 0)
            throw CLI::ValidationError(flag + " is only for rules, and not for a map");
    }
}

}  // namespace tileloom::cli
