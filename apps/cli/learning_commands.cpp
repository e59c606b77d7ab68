#include <tileloom/tools/learn.hpp>
#include <tileloom/tools/picture.hpp>

#include "invocation.hpp"

namespace tileloom::cli {
namespace {

std::optional<learn::SheetGrid> sheet_grid_of(const Arguments& arguments) {
    if (!arguments.learning.tile_size) return {};
    return {{*arguments.learning.tile_size, arguments.learning.margin, arguments.learning.spacing}};
}

Result<learn::Sources> sources_of(const Arguments& arguments) {
    const LearningArguments& given = arguments.learning;
    const std::filesystem::path& first = arguments.inputs.front();
    const learn::SampleFiles files{arguments.inputs, given.negatives};
    learn::SampleOptions options{arguments.rules.size, arguments.layers, given.periodic};
    if (given.pattern_side) {
        options.patterns = {*given.pattern_side, given.symmetry >= Symmetry::turn,
                            given.symmetry == Symmetry::mirror || given.symmetry == Symmetry::all,
                            given.ground};
    }
    if (is_image_path(first)) {
        const auto grid = sheet_grid_of(arguments);
        if (options.patterns || !grid) return {learn::PictureFiles{files, options, grid}};
        return {learn::SheetFile{first, {*grid, options.size, given.tolerance}}};
    }
    if (!given.terrain_set) return {learn::MapFiles{files, options, arguments.level}};
    if (files.positive.size() + files.negative.size() > 1 || options.patterns || options.periodic ||
        !options.layers.empty()) {
        return Error(ErrorCode::invalid_input, "a terrain set is learned by itself",
                     "leave out the other files, --layer, --patterns and --periodic",
                     {to_utf8(first)});
    }
    return {learn::TerrainSetFile{first, {options.size, given.terrain_set}, arguments.level}};
}

}  // namespace

Status run_learn(Invocation& invocation) {
    const auto sources = sources_of(invocation.arguments);
    if (!sources) return sources.error();
    const auto learned = learn::from_files(*sources, invocation.arguments.outputs.front(),
                                           invocation.reader(), list_entries, invocation.job);
    const auto sink = learned ? invocation.files.open_all() : learned.error();
    if (Status written = sink ? (*sink)(learned->recipe) : sink.error(); !written) return written;
    invocation.warn(learned->warnings);
    return invocation.commit(learned->summary);
}

Status run_import(Invocation& invocation) {
    const Arguments& arguments = invocation.arguments;
    const auto imported = learn::import_file(
        arguments.input,
        {*sheet_grid_of(arguments), arguments.learning.layout, arguments.learning.extrude},
        invocation.files, invocation.unguarded_reader(), invocation.job);
    if (!imported) return imported.error();
    invocation.warn(imported->warnings);
    return invocation.commit(imported->summary);
}

}  // namespace tileloom::cli
