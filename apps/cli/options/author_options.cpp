#include "options/groups.hpp"

namespace tileloom::cli {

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

}  // namespace tileloom::cli
