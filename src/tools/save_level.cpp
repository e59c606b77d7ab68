#include <tileloom/tools/save_level.hpp>

#include <algorithm>

#include <tileloom/generator/engine.hpp>
#include <tileloom/map_files/grid/grid_contents.hpp>

#include "level_outputs.hpp"

namespace tileloom {
namespace {

/// A project that takes the level may be replaced, even if the rules have read it.
Status admit_project(const Rules& rules, OutputBatch& batch, const SaveOptions& options) {
    if (!options.into) return {};
    if (rules.info().is_endless && rules.engine().has_planes) {
        return Error(
            ErrorCode::invalid_input,
            "a dressed window cannot go into a project, whose rules would draw it otherwise",
            "make a finite level", {to_utf8(options.into->path)});
    }
    const auto is_project = [](const auto& path) { return map_format_of(path) == MapFormat::ldtk; };
    if (std::ranges::none_of(batch.outputs(), is_project)) {
        return Error(ErrorCode::invalid_input, "a level goes only into an LDtk project",
                     "end an output's name in .ldtk", {to_utf8(options.into->path)});
    }
    batch.allow_replacing(options.into->path);
    return {};
}

/// Opens the batch's files, and only then asks for the level.
Result<SavedLevel, RecipeError> write_level(const Rules& rules, Size size,
                                            const std::function<generator::Generated()>& make,
                                            OutputBatch& batch, const SaveOptions& options,
                                            const Job& job) {
    if (const Status allowed = admit_project(rules, batch, options); !allowed)
        return RecipeError(allowed.error());
    const RulesInfo& info = rules.info();
    tools::LevelOutputs outputs(batch, info.layer_names);
    if (std::ranges::any_of(batch.outputs(), needs_art)) {
        const Status drawable =
            info.tile_size ? outputs.check_picture(size, *info.tile_size) : info.tile_size.error();
        if (!drawable) return RecipeError(drawable.error());
    }
    const auto sheet = outputs.save_sheet(rules.engine().made_sheet());
    // Only the level can tell which planes need a table.
    std::optional<generator::Generated> made;
    if (rules.engine().has_planes && outputs.has_tables()) {
        made = make();
        if (!*made) return made->error();
        outputs.skip_new_tables(
            [&](std::size_t layer) { return (*made)->data().level.layers[layer].area().empty(); });
    }
    if (const Status opened = sheet ? outputs.open() : sheet.error(); !opened)
        return RecipeError(opened.error());

    const generator::Generated level = made ? *made : make();
    if (!level) return level.error();
    const generator::LevelData& data = level->data();
    auto losses = outputs.write(
        {size, level->seed(), [&] { return data.to_map(*sheet, {.stop = job.stop}); },
         [&](std::size_t layer, const ByteSink& sink) {
             return formats::write_table(
                 size, std::bind_front(&GeneratedLevel::read_row, &*level, layer), sink);
         },
         [&](const ByteSink& sink) { return data.write_plain_grid(sink); }},
        options, job);
    if (!losses) return RecipeError(losses.error());
    return SavedLevel{*level, *std::move(losses)};
}

}  // namespace

bool needs_art(const std::filesystem::path& output) {
    const auto format = map_format_of(output);
    return format != MapFormat::csv && format != MapFormat::grid;
}

Result<Losses> save_level(const GeneratedLevel& level, const std::filesystem::path& path,
                          const SaveOptions& options, const Job& job) {
    OutputBatch batch({path}, options.open);
    const auto saved = write_level(
        Rules(level.data().engine), level.area().size(), [&] { return level; }, batch, options,
        job);
    if (const Status replaced = saved ? batch.commit() : saved.error(); !replaced)
        return replaced.error();
    return saved->losses;
}

Result<SavedLevel, RecipeError> generate_files(const Rules& rules, std::uint64_t seed,
                                               std::optional<Rect> region, OutputBatch& batch,
                                               const SaveOptions& options, const Job& job) {
    const auto make = [&] { return rules.engine().generate(seed, region, job); };
    return write_level(rules, region ? region->size() : rules.info().size, make, batch, options,
                       job);
}

}  // namespace tileloom
