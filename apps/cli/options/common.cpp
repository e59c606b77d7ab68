#include <limits>

#include "options/groups.hpp"

namespace tileloom::cli {

CLI::Option* add_paths(CLI::App& app, const std::string& name, const std::string& help,
                       std::vector<std::filesystem::path>& paths) {
    const auto take = [&paths](const std::vector<std::string>& names) {
        for (const std::string& one : names) paths.push_back(path_from_utf8(one));
    };
    return app.add_option_function<std::vector<std::string>>(name, take, help)->type_name("FILE");
}

CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& help,
                      Command command, Arguments& arguments) {
    CLI::App& sub = *app.add_subcommand(name, help);
    sub.callback([&arguments, command] { arguments.command = command; });
    return sub;
}

Extensions map_outputs(const Extensions& others, std::vector<MapContents> other_contents) {
    other_contents.insert(other_contents.end(),
                          {MapContents::map, MapContents::project, MapContents::grid});
    Extensions extensions = map_extensions(other_contents);
    extensions.insert(extensions.begin(), ".png");
    extensions.insert(extensions.end(), others.begin(), others.end());
    return extensions;
}

CLI::Option* add_outputs(CLI::App& app, const std::string& option, const Extensions& extensions,
                         Arguments& arguments) {
    const std::string spelled = CLI::detail::join(extensions, " ");
    const auto take = [&arguments, extensions, spelled](const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            arguments.outputs.push_back(path_from_utf8(name));
            const std::string extension = lower_case(to_utf8(arguments.outputs.back().extension()));
            if (std::ranges::count(extensions, extension) > 0) continue;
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

void add_parameters(CLI::App& app, Arguments& arguments) {
    const auto take = [&](const std::vector<std::string>& settings) {
        for (const std::string& setting : settings) {
            const std::size_t sign = setting.find('=');
            if (sign == std::string::npos || sign == 0)
                throw CLI::ValidationError("--set takes NAME=VALUE, not " + in_quotes(setting));
            arguments.rules.parameters[setting.substr(0, sign)] = setting.substr(sign + 1);
        }
    };
    app.add_option_function<std::vector<std::string>>("--set", take,
                                                      "A parameter of the rules; repeatable")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
}

void add_rules_settings(CLI::App& app, Arguments& arguments) {
    add_size(app, "--size", "In cells (default: a recipe's own, or else 32)", arguments.rules.size);
    add_parameters(app, arguments);
    auto& parameters = arguments.rules.parameters;
    add_text(app, "--subset", "NAME", "Use one subset of an mxgmn tile set",
             [&](const std::string& text) { parameters["subset"] = text; });
    add_text(app, "--tileset", "IMAGE", "A rule file's tile sheet, in the order of its tiles",
             [&](const std::string& text) { parameters["tileset"] = text; });
    add_size(app, "--tile-size", "Of that sheet's tiles, in pixels",
             [&](Size size) { parameters["tile_size"] = to_string(size); });
}

void add_threads(CLI::App& app, Arguments& arguments) {
    add_count(app, "--threads", "Default: one for each core. It never changes the result", 1, 1024,
              arguments.threads);
}

void add_seed(CLI::App& app, const std::string& help, Arguments& arguments) {
    add_number(app, "--seed", help, 0, std::numeric_limits<std::uint64_t>::max(),
               [&](std::uint64_t seed) {
                   arguments.seed = seed;
                   arguments.seed_given = true;
               });
}

}  // namespace tileloom::cli
