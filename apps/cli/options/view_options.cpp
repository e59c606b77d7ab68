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
    add_rules_settings(view, arguments);
    view.add_flag("--endless", arguments.rules.endless, "Stream an endless world around the view")
        ->excludes("--size");
    add_threads(view, arguments);
}

}  // namespace tileloom::cli
