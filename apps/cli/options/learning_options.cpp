#include <tileloom/tools/picture.hpp>

#include "options/groups.hpp"

namespace tileloom::cli {
namespace {

void add_sheet_grid(CLI::App& app, Arguments& arguments) {
    LearningArguments& given = arguments.learning;
    add_size(app, "--tile-size", "Of the image's tiles, in pixels", arguments.learning.tile_size);
    add_count(app, "--margin", "Pixels before the first row and column (default: 0)", 0, 4096,
              given.margin)
        ->needs("--tile-size");
    add_count(app, "--spacing", "Pixels between tiles (default: 0)", 0, 4096, given.spacing)
        ->needs("--tile-size");
    app.add_flag("-q,--quiet", arguments.quiet, "Print only errors and warnings");
}

void add_pattern_options(CLI::App& app, LearningArguments& given) {
    CLI::Option* patterns =
        add_count(app, "--patterns", "Learn squares of N x N cells, and not only pairs", 2, 8,
                  given.pattern_side);
    const auto take_symmetry = [&](const std::string& text) {
        constexpr std::array<std::string_view, 8> words{"none", "mirror", "turn", "all",
                                                        "1",    "2",      "4",    "8"};
        const auto found = std::ranges::find(words, text);
        if (found == words.end()) {
            throw CLI::ValidationError(
                "--symmetry takes none, mirror, turn or all, or 1, 2, 4 or 8, not " +
                in_quotes(text));
        }
        given.symmetry = static_cast<Symmetry>((found - words.begin()) % 4);
    };
    add_text(app, "--symmetry", "none|mirror|turn|all",
             "The poses in which samples also count (default: none)", take_symmetry)
        ->needs(patterns);
    app.add_flag("--ground", given.ground,
                 "For a side view: maps stand on the samples' bottom rows")
        ->needs(patterns);
    app.add_flag("--periodic", given.periodic, "The opposite edges of each sample meet");
}

void add_learn(CLI::App& app, Arguments& arguments) {
    CLI::App& learn =
        add_command(app, "learn", "Write a recipe from sample maps, a terrain set or a sheet",
                    Command::learn, arguments);
    LearningArguments& given = arguments.learning;
    add_paths(learn, "SOURCE", "Tiled or LDtk maps, a Tiled tileset, or images", arguments.inputs)
        ->required();
    add_outputs(learn, "-o,--output", {".yaml", ".yml"}, arguments)
        ->description("Ends in .yaml or .yml");
    add_size(learn, "--size", "Of the recipe's maps, in cells", arguments.rules.size);
    add_paths(learn, "--negative", "A sample of what must not occur; repeatable", given.negatives)
        ->allow_extra_args(false);
    add_names(learn, "--layer", "A layer or group to learn (default: all)", arguments.layers);
    add_name(learn, "--level", "Use one level of a world or a project", arguments.level);
    add_name(learn, "--wangset", "Learn this terrain set (default for a tileset: its first)",
             given.terrain_set);
    add_pattern_options(learn, given);
    add_sheet_grid(learn, arguments);
    add_count(learn, "--tolerance", "How far a sheet's edges may differ (default: by its grain)", 0,
              255, given.tolerance)
        ->needs("--tile-size")
        ->excludes("--patterns");
}

void add_import(CLI::App& app, Arguments& arguments) {
    Extensions outputs = map_extensions({MapContents::tileset});
    outputs.emplace_back(".png");
    CLI::App& import =
        add_command(app, "import", "Make a Tiled tileset with terrain sets from a sheet",
                    Command::import, arguments);
    add_required_path(import, "SHEET", "An image in a common layout", arguments.input);
    add_outputs(import, "-o,--output", outputs, arguments);
    add_sheet_grid(import, arguments);
    import.get_option("--tile-size")->required();
    add_choice<learn::SheetLayout>(
        import, "--layout", {"blob47", "corner16", "edge16", "3x3", "a2", "plain"},
        "Default: told by the sheet's size and pixels", arguments.learning.layout);
    add_count(import, "--extrude",
              "Repeat each tile's outermost pixels, so that filtering shows no lines", 0, 64,
              arguments.learning.extrude);
}

}  // namespace

void add_learning_commands(CLI::App& app, Arguments& arguments) {
    add_learn(app, arguments);
    add_import(app, arguments);
}

void refuse_misplaced_learning_flags(const CLI::App& command, const Arguments& arguments) {
    const LearningArguments& given = arguments.learning;
    if (arguments.outputs.size() > 1) throw CLI::ValidationError("learn writes one recipe");
    const bool images = is_image_path(arguments.inputs.front());
    const auto is_like_first = [&](const auto& path) { return is_image_path(path) == images; };
    if (!std::ranges::all_of(arguments.inputs, is_like_first) ||
        !std::ranges::all_of(given.negatives, is_like_first))
        throw CLI::ValidationError("the samples must be all maps or all images");
    for (const std::string flag : {"--layer", "--level", "--wangset", "--tile-size"}) {
        if (command.count(flag) > 0 && images != (flag == "--tile-size"))
            throw CLI::ValidationError(flag +
                                       (images ? " is not for images" : " is only for images"));
    }
    if (!images || given.pattern_side) return;
    if (!arguments.learning.tile_size)
        throw CLI::ValidationError(
            "give --tile-size N if the image is a sheet, or --patterns N if it is a sample");
    if (arguments.inputs.size() > 1 || !given.negatives.empty() || given.periodic)
        throw CLI::ValidationError(
            "a sheet is learned by itself; for pictures of maps, add --patterns N");
}

}  // namespace tileloom::cli
