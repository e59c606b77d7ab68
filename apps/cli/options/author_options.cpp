#include "options/groups.hpp"

namespace tileloom::cli {
namespace {

CLI::App& add_author_command(CLI::App& app, const std::string& name, const std::string& help,
                             Command command, Arguments& arguments) {
    CLI::App& sub = add_command(app, name, help, command, arguments);
    add_text(sub, "RECIPE", "FILE", "A recipe (.yaml, .yml)", [&](const std::string& text) {
        arguments.input = path_from_utf8(text);
    })->required();
    add_recipe_settings(sub, arguments);
    add_threads(sub, arguments);
    sub.add_flag("-q,--quiet", arguments.quiet, "Print only results, errors and warnings");
    return sub;
}

}  // namespace

void add_author_commands(CLI::App& app, Arguments& arguments) {
    CLI::App& start = add_command(app, "new", "Write a recipe with its art into a new folder",
                                  Command::start, arguments);
    add_text(start, "NAME", "FOLDER", "It must be missing or empty", [&](const std::string& text) {
        if (text.empty()) throw CLI::ValidationError("the folder needs a name");
        arguments.input = path_from_utf8(text);
    })->required();
    add_word(start, "--example", {"dungeon", "island", "caves"},
             "What to start from (default: dungeon)", arguments.example);

    CLI::App& inspect = add_author_command(app, "inspect", "Show what each step of a recipe does",
                                           Command::inspect, arguments);
    add_seed(inspect, "Default: a random one, which is printed", arguments);
    CLI::Option* output =
        add_outputs(inspect, "-o,--output", map_outputs.first(1), arguments)->required(false);
    CLI::Option* why =
        add_point(inspect, "--why", "List the steps that changed this cell", arguments.why)
            ->excludes(output);
    CLI::Option* show =
        add_text(inspect, "--show", "EXPRESSION", "Draw a field, a tag or any expression in grey",
                 [&](const std::string& text) { arguments.show = text; })
            ->needs(output)
            ->excludes(why);
    add_text(inspect, "--step", "NAME", "Draw what one step changes; give its name or its number",
             [&](const std::string& text) { arguments.step = text; })
        ->needs(output)
        ->excludes(show);
    add_number(inspect, "--zoom", "Pixels for each cell (default: 1)", 1, 64,
               [&](std::uint64_t zoom) { arguments.zoom = static_cast<std::int32_t>(zoom); })
        ->needs(output);

    CLI::App& sweep = add_author_command(
        app, "sweep",
        "Try seeds N, N+1, ... of a recipe, list the failures, and draw a contact sheet",
        Command::sweep, arguments);
    add_seed(sweep, "The first (default: 0)", arguments);
    add_outputs(sweep, "-o,--output", map_outputs.first(1), arguments)->required(false);
    add_number(sweep, "--runs", "How many seeds (default: 10)", 1, 1'000'000,
               [&](std::uint64_t runs) { arguments.runs = static_cast<std::uint32_t>(runs); });

    CLI::App& schema = add_command(app, "schema", "Print the JSON Schema of recipes, for editors",
                                   Command::schema, arguments);
    schema.add_flag("--reference", arguments.reference, "Print the reference page instead");
}

}  // namespace tileloom::cli
