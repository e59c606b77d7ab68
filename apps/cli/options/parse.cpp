#include "arguments.hpp"

#include <string>

#include <fmt/core.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <tileloom/core/version.hpp>

#include "options/groups.hpp"

namespace tileloom::cli {
namespace {

constexpr const char* examples = R"(Examples:
  tileloom new game
  tileloom generate game/recipe.yaml --seed 7 -o map.tmx -o map.png
  tileloom generate game/recipe.yaml --into world.ldtk --level Crypt
  tileloom view game/recipe.yaml
  tileloom inspect game/recipe.yaml --seed 7 --why 40,30
  tileloom sweep game/recipe.yaml --runs 24 -o sheet.png
  tileloom generate definition.js --tileset tiles.png --tile-size 24 --seed 7 -o map.tmj
  tileloom generate rules.js --seed 7 --region -64,0,64x32 -o west.png
  tileloom merge west.tmj east.tmj -o both.tmj
  tileloom bench Knots.xml --subset Standard --size 100 --runs 50
  tileloom check definition.js -o findings.png
  tileloom learn sample.tmx -o rules.yaml
  tileloom import cliffs.png --tile-size 16 --extrude 1 -o cliffs.tsx
  tileloom fill sketch.tmx --rules rules.yaml -o level.tmx
  tileloom dress project.ldtk -o project.ldtk
  tileloom dress level.tmx --rules rules.txt -o dressed.tmx
  tileloom render level.tmx -o level.png
  tileloom convert project.ldtk project.world
  tileloom autotile cave.tmx --layer walls --wangset rock -o cave.tmx
  tileloom collide cave.tmx --outlines -o cave.json

Exit status: 0 done; 1 bad input or a failed write; 2 bad usage; 3 the rules have no
solution; 4 none was found within the budget.)";

}  // namespace

Result<Arguments, Exit> parse_arguments(int argc, const char* const* argv) {
    Arguments arguments;
    CLI::App app("Tileloom generates tile maps, and draws, converts and prepares them.",
                 "tileloom");
    app.footer(examples);
    app.set_version_flag("--version",
                         fmt::format("tileloom {} (generator {})", version(), generator_version));
    app.require_subcommand(0, 1);

    add_rule_commands(app, arguments);
    add_author_commands(app, arguments);
    add_learning_commands(app, arguments);
    add_map_commands(app, arguments);
    add_view_command(app, arguments);
    std::string shell;
    add_word(
        *app.add_subcommand("completions", "Print a script that completes commands in a shell"),
        "SHELL", {"bash", "zsh", "fish"}, "The shell that will read it", shell)
        ->required();
    const CLI::App* manual = app.add_subcommand("manual", "Print the manual page, for man");

    try {
        app.parse(argc, argv);
        if (manual->parsed() || !shell.empty()) {
            std::fputs(help_for(app, shell).c_str(), stdout);
            return Exit::done;
        }
        for (const CLI::App* command : app.get_subcommands()) {
            complete_outputs(arguments);
            refuse_misplaced_flags(*command, arguments);
        }
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return static_cast<Exit>(app.exit(error));
        const auto chosen = app.get_subcommands();
        fmt::print(stderr, "error: {}\n  hint: see \"tileloom {}--help\"\n", error.what(),
                   chosen.empty() ? "" : chosen.front()->get_name() + " ");
        return Exit::bad_usage;
    }
    if (!app.get_subcommands().empty()) return arguments;
    fmt::print(stderr, "{}", app.help());
    return Exit::bad_usage;
}

}  // namespace tileloom::cli
