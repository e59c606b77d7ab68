#include "arguments.hpp"

#include <limits>
#include <string>

#include <fmt/core.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <tileloom/core/text.hpp>
#include <tileloom/core/version.hpp>
#include <tileloom/formats/recipe_file.hpp>

#include "option_kinds.hpp"

namespace tileloom::cli {
namespace {

constexpr const char* examples = R"(Examples:
  tileloom generate examples/island/recipe.yaml --seed 7 -o island.tmx -o island.png
  tileloom inspect examples/island/recipe.yaml --seed 7 --why 40,30
  tileloom sweep examples/dungeon/recipe.yaml --runs 24 -o sheet.png
  tileloom generate definition.js --tileset tiles.png --tile-size 24 --seed 7 -o map.tmj
  tileloom generate examples/coast/rules.js --seed 7 --region -64,0,64x32 -o west.png
  tileloom bench Knots.xml --subset Standard --size 100 --runs 50
  tileloom check definition.js
  tileloom render level.tmx -o level.png
  tileloom convert project.ldtk project.world
  tileloom autotile cave.tmx --layer walls --wangset rock -o cave.tmx
  tileloom collide cave.tmx --outlines -o cave.json

Exit status: 0 done; 1 bad input or a failed write; 2 bad usage; 3 the rules have no
solution; 4 none was found within the budget.)";

void add_recipe_settings(CLI::App& app, Arguments& arguments) {
    add_size(app, "--size", "In cells (default: a recipe's own, or else 32)",
             arguments.generate.size);
    const auto take = [&](const std::vector<std::string>& settings) {
        for (const std::string& setting : settings) {
            const std::size_t sign = setting.find('=');
            if (sign == std::string::npos || sign == 0)
                throw CLI::ValidationError("--set takes NAME=VALUE, not " + in_quotes(setting));
            arguments.generate.parameters[setting.substr(0, sign)] = setting.substr(sign + 1);
        }
    };
    app.add_option_function<std::vector<std::string>>("--set", take,
                                                      "A parameter of the recipe; repeatable")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
}

CLI::App& add_rule_command(CLI::App& app, const std::string& name, const std::string& help,
                           Command command, Arguments& arguments) {
    CLI::App& sub = *app.add_subcommand(name, help);
    sub.callback([&arguments, command] { arguments.command = command; });
    add_text(
        sub, "RULES", "FILE",
        "A recipe (.yaml), a BlazinWFC definition (.js, .mjs, .json) or an mxgmn tile set (.xml)",
        [&](const std::string& text) { arguments.input = path_from_utf8(text); })
        ->required();
    add_text(sub, "--subset", "NAME", "Use one subset of an mxgmn tile set",
             [&](const std::string& text) { arguments.rules_options.subset = text; });
    add_text(sub, "--tileset", "IMAGE", "The tile sheet, in the order of the rules' tiles",
             [&](const std::string& text) { arguments.art.sheet = path_from_utf8(text); });
    add_size(sub, "--tile-size", "Of the sheet's tiles, in pixels", arguments.art.tile_size);
    add_recipe_settings(sub, arguments);
    return sub;
}

void add_threads(CLI::App& app, Arguments& arguments) {
    add_number(
        app, "--threads", "Default: one for each core. It never changes the result", 1, 1024,
        [&](std::uint64_t threads) { arguments.threads = static_cast<std::uint32_t>(threads); });
}

void add_seed(CLI::App& app, const std::string& help, Arguments& arguments) {
    add_number(app, "--seed", help, 0, std::numeric_limits<std::uint64_t>::max(),
               [&](std::uint64_t seed) {
                   arguments.generate.seed = seed;
                   arguments.seed_given = true;
               });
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

using Extensions = std::span<const std::string_view>;

constexpr std::array<std::string_view, 11> all_outputs{
    ".png", ".tmj", ".tmx", ".ldtk", ".csv", ".json", ".world", ".tsx", ".tsj", ".tx", ".tj"};
constexpr Extensions map_outputs = Extensions(all_outputs).first(6);

CLI::Option* add_outputs(CLI::App& app, const std::string& option, Extensions extensions,
                         Arguments& arguments) {
    const std::string spelled = CLI::detail::join(extensions, " ");
    const auto take = [&arguments, extensions, spelled](const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            arguments.outputs.push_back(path_from_utf8(name));
            if (std::ranges::count(extensions, extension_of(arguments.outputs.back())) > 0)
                continue;
            throw CLI::ValidationError(
                fmt::format("cannot tell what to write to {}: end the name in {}{}",
                            in_quotes(name), extensions.size() > 1 ? "one of " : "", spelled));
        }
    };
    return app
        .add_option_function<std::vector<std::string>>(option, take,
                                                       "Ends in " + spelled + "; repeatable")
        ->type_name("FILE")
        ->allow_extra_args(false)
        ->required();
}

void add_saving(CLI::App& app, Arguments& arguments) {
    add_choice<TileEncoding>(app, "--encoding", {"csv", "xml", "base64", "gzip", "zlib", "zstd"},
                             "Of Tiled's tile layers (default: as they were, or csv)",
                             arguments.save.encoding);
}

CLI::App& add_author_command(CLI::App& app, const std::string& name, const std::string& help,
                             Command command, Arguments& arguments) {
    CLI::App& sub = *app.add_subcommand(name, help);
    sub.callback([&arguments, command] { arguments.command = command; });
    add_text(sub, "RECIPE", "FILE", "A recipe (.yaml, .yml)", [&](const std::string& text) {
        arguments.input = path_from_utf8(text);
    })->required();
    add_recipe_settings(sub, arguments);
    add_threads(sub, arguments);
    sub.add_flag("-q,--quiet", arguments.quiet, "Print only results, errors and warnings");
    return sub;
}

void add_author_commands(CLI::App& app, Arguments& arguments) {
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

    CLI::App& schema =
        *app.add_subcommand("schema", "Print the JSON Schema of recipes, for editors");
    schema.callback([&arguments] { arguments.command = Command::schema; });
    schema.add_flag("--reference", arguments.reference, "Print the reference page instead");
}

/// Flags that would silently do nothing.
void refuse_misplaced_flags(const CLI::App& command, const Arguments& arguments) {
    if (arguments.command > Command::sweep) return;
    if (!is_recipe_path(arguments.input)) {
        if (arguments.command > Command::check)
            throw CLI::ValidationError(command.get_name() +
                                       " takes a recipe, which ends in .yaml or .yml");
        if (command.count("--set") > 0) throw CLI::ValidationError("--set is only for recipes");
        return;
    }
    if (arguments.command == Command::inspect && !arguments.outputs.empty() && !arguments.show &&
        !arguments.step)
        throw CLI::ValidationError("say what to draw, with --show or --step");
    for (const std::string flag : {"--subset", "--tileset", "--tile-size", "--wrap", "--rooms",
                                   "--floor", "--order", "--effort"}) {
        const CLI::Option* option = command.get_option_no_throw(flag);
        if (option != nullptr && option->count() > 0)
            throw CLI::ValidationError(flag + " is only for rule files, and not for a recipe");
    }
}

CLI::App& add_map_command(CLI::App& app, const std::string& name, const std::string& help,
                          Command command, Arguments& arguments) {
    CLI::App& sub = *app.add_subcommand(name, help);
    sub.callback([&arguments, command] { arguments.command = command; });
    add_text(sub, "MAP", "FILE", "A Tiled map or world, or an LDtk project",
             [&](const std::string& text) { arguments.input = path_from_utf8(text); })
        ->required();
    add_text(sub, "--level", "NAME", "Use one level of a world or a project",
             [&](const std::string& text) { arguments.level = text; });
    if (command != Command::info)
        sub.add_flag("-q,--quiet", arguments.quiet, "Print only errors and warnings");
    return sub;
}

void add_render(CLI::App& app, Arguments& arguments) {
    CLI::App& render = add_map_command(app, "render", "Draw a map", Command::render, arguments);
    add_outputs(render, "-o,--output", map_outputs.first(1), arguments);
    render.add_option("--backend", arguments.backend, "What draws it (default: cpu)")
        ->check(CLI::IsMember({"cpu", "gl", "webgpu"}));
    add_names(render, "--hide-layer", "A layer or group to leave out", arguments.hidden_layers);
    CLI::Option* region = add_rect(render, "--region", "Draw only these cells", arguments.region);
    add_rect(render, "--pixels", "Draw only these pixels of the map or world", arguments.pixels)
        ->excludes(region);
    add_number(render, "--time", "Milliseconds into the animations (default: 0)", 0,
               std::uint64_t{1} << 53, [&](std::uint64_t time) { arguments.milliseconds = time; });
    add_threads(render, arguments);
}

void add_autotile(CLI::App& app, Arguments& arguments) {
    CLI::App& autotile = add_map_command(
        app, "autotile", "Give a layer's cells the tiles of a Wang set that fit their neighbours",
        Command::autotile, arguments);
    add_outputs(autotile, "-o,--output", Extensions(all_outputs).first(7), arguments);
    add_names(autotile, "--layer", "The tile layer", arguments.layers)->required();
    autotile.add_option("--wangset", arguments.terrain_set, "The Wang set, or terrain set")
        ->type_name("NAME")
        ->required();
    add_text(autotile, "--color", "NAME",
             "The terrain that the layer's tiles stand for (default: the set's first)",
             [&](const std::string& text) { arguments.color = text; });
    autotile.add_flag("--nearest", arguments.nearest,
                      "Use the most similar tile for a case that the set lacks");
    autotile.add_flag("--outside-empty", arguments.outside_is_empty,
                      "The terrain ends at the edge of the map");
    add_seed(autotile, "Chooses among variants (default: 0)", arguments);
    add_saving(autotile, arguments);
}

void add_map_commands(CLI::App& app, Arguments& arguments) {
    add_render(app, arguments);

    CLI::App& convert = add_map_command(app, "convert", "Write a map in another format",
                                        Command::convert, arguments);
    add_outputs(convert, "OUT,-o,--output", all_outputs, arguments);
    add_saving(convert, arguments);
    convert.add_flag("--embed", arguments.save.embed,
                     "Copy external tilesets and templates into the map, as Phaser needs");
    add_choice<MapFormat>(convert, "--format", {"tmx", "tmj"}, "Write this, whatever the extension",
                          arguments.save.format);

    add_autotile(app, arguments);

    CLI::App& collide = add_map_command(app, "collide", "Write a map's collision as plain geometry",
                                        Command::collide, arguments);
    add_outputs(collide, "-o,--output", map_outputs.last(1), arguments);
    add_names(collide, "--layer", "A layer or group to use (default: all)", arguments.layers);
    add_rect(collide, "--region", "Use only these cells", arguments.region);
    collide.add_flag("--outlines", arguments.outlines, "Add closed outlines with no inner seams");

    CLI::App& info = add_map_command(app, "info", "Say what a map holds", Command::info, arguments);
    info.add_flag("--json", arguments.json, "Print it as JSON");
}

}  // namespace

Result<Arguments, Exit> parse_arguments(int argc, const char* const* argv) {
    Arguments arguments;
    CLI::App app("Tileloom generates tile maps, and draws, converts and prepares them.",
                 "tileloom");
    app.footer(examples);
    app.set_version_flag("--version",
                         fmt::format("tileloom {} (generator {})", version(), generator_version));
    app.require_subcommand(0, 1);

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

    add_author_commands(app, arguments);
    add_map_commands(app, arguments);

    try {
        app.parse(argc, argv);
        for (const CLI::App* command : app.get_subcommands())
            refuse_misplaced_flags(*command, arguments);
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
