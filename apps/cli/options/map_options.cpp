#include "options/groups.hpp"

namespace tileloom::cli {
namespace {

CLI::App& add_map_command(CLI::App& app, const std::string& name, const std::string& help,
                          Command command, Arguments& arguments) {
    CLI::App& sub = add_command(app, name, help, command, arguments);
    add_required_path(sub, "MAP", "A Tiled map or world, an LDtk project or a world file",
                      arguments.input);
    add_name(sub, "--level", "Use one level of a world or a project", arguments.level);
    if (command != Command::info)
        sub.add_flag("-q,--quiet", arguments.quiet, "Print only errors and warnings");
    return sub;
}

/// For the commands that rewrite a map, which Tiled may have named ".json" or ".xml".
void add_rewriting(CLI::App& app, Arguments& arguments) {
    add_saving(app, arguments);
    add_choice<MapFormat>(app, "--format", {"tmx", "tmj"}, "Write this, whatever the extension",
                          arguments.save.format);
}

void add_render(CLI::App& app, Arguments& arguments) {
    CLI::App& render = add_map_command(app, "render", "Draw a map", Command::render, arguments);
    add_outputs(render, "-o,--output", {".png"}, arguments);
    add_word(render, "--backend", {"cpu", "gl", "webgpu"}, "What draws it (default: cpu)",
             arguments.backend);
    render.add_flag("--stats", arguments.stats,
                    "Print the adapter, draw calls and instances as JSON");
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
    AutotileLayerOptions& options = arguments.autotile;
    add_outputs(autotile, "-o,--output", map_outputs({".xml"}, {MapContents::world}), arguments);
    add_names(autotile, "--layer", "The tile layer", options.layers)->required();
    autotile.add_option("--wangset", options.terrain_set, "The Wang set, or terrain set")
        ->type_name("NAME")
        ->required();
    add_name(autotile, "--color",
             "The terrain that the layer's tiles stand for (default: the set's first)",
             options.color);
    add_name(autotile, "--on",
             "The terrain that it borders on (default: what the layers beneath show)",
             options.background);
    autotile.add_flag("--dual", options.dual,
                      "Draw a corner set on the dual grid, in a new layer above this one");
    autotile.add_flag("--nearest", options.nearest,
                      "Use the most similar tile for a case that the set lacks");
    autotile.add_flag("--outside-empty", options.outside_is_empty,
                      "The terrain ends at the edge of the map");
    add_seed(autotile, "Chooses among variants (default: 0)", arguments);
    add_rewriting(autotile, arguments);
}

void add_fill(CLI::App& app, Arguments& arguments) {
    CLI::App& fill =
        add_map_command(app, "fill", "Fill a map's empty cells, or make a rectangle of it again",
                        Command::fill, arguments);
    add_required_path(fill, "--rules", "A recipe with a wfc step, or a rule file",
                      arguments.learning.rules);
    add_outputs(fill, "-o,--output", map_outputs({".xml"}), arguments);
    add_rect(fill, "--reroll", "Make these cells again, and no others", arguments.region);
    add_names(fill, "--lock", "A layer whose tiles or objects mark cells that must stay",
              arguments.layers);
    add_seed(fill, "Default: a random one, which is printed", arguments);
    add_parameters(fill, arguments);
    add_rewriting(fill, arguments);
    add_threads(fill, arguments);
}

void add_dress(CLI::App& app, Arguments& arguments) {
    CLI::App& dress = add_map_command(
        app, "dress", "Draw a map's art by LDtk's auto-layer rules or Tiled's Automapping",
        Command::dress, arguments);
    add_outputs(dress, "-o,--output", map_outputs({".xml"}, {MapContents::world}), arguments)
        ->required(false);
    add_text(dress, "--rules", "FILE",
             "A rules.txt, a rule map or an LDtk project (default: the map's own rules)",
             [&](const std::string& text) {
                 if (text.empty()) throw CLI::ValidationError("--rules needs the name of a file");
                 arguments.learning.rules = path_from_utf8(text);
             });
    add_seed(dress, "Default: the seeds of an LDtk project, and 0 for Tiled's rules", arguments);
    dress.add_flag("--unmatched", arguments.unmatched, "List the rules that matched nothing");
    add_point(dress, "--why", "List the rules that drew this cell", arguments.why);
    add_rewriting(dress, arguments);
    add_threads(dress, arguments);
}

void add_merge(CLI::App& app, Arguments& arguments) {
    CLI::App& merge = add_command(app, "merge", "Join maps that were made with --region",
                                  Command::merge, arguments);
    add_paths(merge, "PART", "Tiled maps or plain grids, or folders of them", arguments.inputs)
        ->required();
    add_outputs(merge, "-o,--output", map_outputs({".db", ".sqlite"}), arguments);
    add_rect(merge, "--expect", "Cells that the parts must cover", arguments.region);
    merge.add_flag("--allow-gaps", arguments.allow_gaps, "Leave cells that no part has empty");
    add_saving(merge, arguments);
    add_threads(merge, arguments);
    merge.add_flag("-q,--quiet", arguments.quiet, "Print only errors and warnings");
}

}  // namespace

void add_map_commands(CLI::App& app, Arguments& arguments) {
    add_render(app, arguments);

    CLI::App& convert = add_map_command(app, "convert", "Write a map in another format",
                                        Command::convert, arguments);
    const Extensions any_format =
        map_outputs({".xml"}, {MapContents::world, MapContents::tileset, MapContents::object});
    // Only -o repeats, or `convert *.tmx` would write over the second map.
    CLI::Option* out = add_outputs(convert, "OUT,-o,--output", any_format, arguments);
    out->expected(1)->take_all()->description(out->get_description() + " as -o");
    add_rewriting(convert, arguments);
    convert.add_flag("--embed", arguments.save.embed,
                     "Copy external tilesets and templates into the map, as Phaser needs");
    add_rect(convert, "--region", "Take only these cells of a world file", arguments.region);

    add_merge(app, arguments);
    add_autotile(app, arguments);
    add_fill(app, arguments);
    add_dress(app, arguments);

    CLI::App& collide = add_map_command(app, "collide", "Write a map's collision as plain geometry",
                                        Command::collide, arguments);
    add_outputs(collide, "-o,--output", {".json"}, arguments);
    add_names(collide, "--layer",
              "A layer of tiles, values or objects, or a group (default: all tiles and values)",
              arguments.layers);
    add_rect(collide, "--region", "Use only these cells", arguments.region);
    collide.add_flag("--outlines", arguments.outlines, "Add closed outlines with no inner seams");

    CLI::App& info = add_map_command(app, "info", "Say what a map holds", Command::info, arguments);
    info.add_flag("--json", arguments.json, "Print it as JSON");
    add_rect(info, "--region", "Count only these cells of a world file", arguments.region);
}

}  // namespace tileloom::cli
