#include "options/groups.hpp"

namespace tileloom::cli {

void add_view_command(CLI::App& app, Arguments& arguments) {
    CLI::App& view = add_command(
        app, "view", "Open a map, a recipe or rules in a window, and follow its changes",
        Command::view, arguments);
    add_text(view, "FILE", "FILE", "A map of Tiled or LDtk, a world file, a recipe or rules",
             [&](const std::string& text) { arguments.input = path_from_utf8(text); })
        ->required();
    add_seed(view, "Default: a random one", arguments);
    add_recipe_settings(view, arguments);
    view.add_flag("--endless", arguments.endless, "Stream an endless world around the view")
        ->excludes("--size");
    add_text(view, "--subset", "NAME", "Use one subset of an mxgmn tile set",
             [&](const std::string& text) { arguments.rules_options.subset = text; });
    add_text(view, "--tileset", "IMAGE", "The tile sheet, in the order of the rules' tiles",
             [&](const std::string& text) { arguments.art.sheet = path_from_utf8(text); });
    add_size(view, "--tile-size", "Of the sheet's tiles, in pixels", arguments.art.tile_size);
    add_threads(view, arguments);
}

}  // namespace tileloom::cli
