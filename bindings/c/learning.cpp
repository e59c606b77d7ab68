#include <algorithm>

#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/tools/learn.hpp>
#include <tileloom/tools/picture.hpp>

#include "call.hpp"
#include "reports.hpp"

namespace tileloom::c {
namespace {

std::optional<learn::SheetGrid> grid_of(const ArtChoices& art) {
    if (!art.tile_size) return {};
    return {{*art.tile_size, art.margin, art.spacing}};
}

/// Why the options do not suit the files, or null.
const char* misfit_of(const learn::SampleFiles& files, const tileloom_options& options) {
    const ArtChoices& art = options.art;
    const bool are_images = is_image_path(files.positive.front());
    const auto differs = [&](const auto& path) { return is_image_path(path) != are_images; };
    const bool is_sheet = are_images && !art.pattern_side;
    const bool has_samples = files.positive.size() > 1 || !files.negative.empty() || art.periodic;

    if (std::ranges::any_of(files.positive, differs) ||
        std::ranges::any_of(files.negative, differs))
        return "the samples must be all maps or all images";
    if (!art.pattern_side && (art.symmetry || art.ground))
        return "symmetry and ground are only for patterns";
    if (!art.tile_size && (art.margin != 0 || art.spacing != 0))
        return "a margin and spacing need a tile size";
    if (art.tolerance && !is_sheet) return "a tolerance is only for a sheet";
    if (art.tile_size && !are_images) return "a tile size is only for images";
    if (are_images && (options.level || art.terrain_set || !options.layers.empty()))
        return "a level, layers and a terrain set are not for images";
    if (is_sheet && !art.tile_size)
        return "give a tile size if the image is a sheet, or patterns if it is a sample";
    if (is_sheet && has_samples)
        return "a sheet is learned by itself; for pictures of maps, give patterns";
    if (art.terrain_set && (has_samples || art.pattern_side || !options.layers.empty()))
        return "a terrain set is learned by itself, without other files or options for samples";
    return nullptr;
}

learn::Sources sources_of(const learn::SampleFiles& files, const tileloom_options& options) {
    const ArtChoices& art = options.art;
    const std::filesystem::path& first = files.positive.front();
    learn::SampleOptions samples{options.settings.size, options.layers, art.periodic};
    if (art.pattern_side) {
        samples.patterns = {*art.pattern_side, art.symmetry >= Symmetry::turn,
                            art.symmetry == Symmetry::mirror || art.symmetry == Symmetry::all,
                            art.ground};
    }
    if (art.terrain_set)
        return learn::TerrainSetFile{first, {samples.size, art.terrain_set}, options.level};
    if (!is_image_path(first)) return learn::MapFiles{files, samples, options.level};
    if (samples.patterns) return learn::PictureFiles{files, samples, grid_of(art)};
    return learn::SheetFile{first, {*grid_of(art), samples.size, art.tolerance}};
}

}  // namespace
}  // namespace tileloom::c

using namespace tileloom;

tileloom_error* tileloom_learn(const char* const* sources, size_t count, const char* recipe,
                               const tileloom_options* options, tileloom_report** report) {
    const auto* list = static_cast<const void*>(sources);
    return c::create(report, {list, recipe}, options, [&](c::Call& call) -> c::MadeReport {
        const auto paths = c::checked_paths(sources, count);
        if (!paths) return paths.error();
        const learn::SampleFiles files{*paths, call.options.art.negatives};
        if (const char* misfit = c::misfit_of(files, call.options))
            return Error(ErrorCode::invalid_input, misfit, {}, {sources[0]});
        if (!is_recipe_path(path_from_utf8(recipe)))
            return Error(ErrorCode::invalid_input, "a recipe ends in .yaml or .yml", {}, {recipe});
        learn::Learned learned;
        const Status saved = call.save(recipe, [&](OutputBatch& batch) -> Status {
            auto made = learn::from_files(c::sources_of(files, call.options), batch.outputs()[0],
                                          batch.guard(call.read), call.list, call.job);
            const auto sink = made ? batch.open_all() : made.error();
            if (!sink) return sink.error();
            learned = *std::move(made);
            return (*sink)(learned.recipe);
        });
        if (!saved) return saved.error();
        return c::make_report(learned.warnings, learned.summary);
    });
}

tileloom_error* tileloom_import(const char* sheet, const char* tileset,
                                const tileloom_options* options, tileloom_report** report) {
    return c::create(report, {sheet, tileset}, options, [&](c::Call& call) -> c::MadeReport {
        const c::ArtChoices& art = call.options.art;
        const auto grid = c::grid_of(art);
        if (!grid) return Error(ErrorCode::invalid_input, "a sheet needs a tile size", {}, {sheet});
        const auto format = map_format_of(path_from_utf8(tileset));
        if (format != MapFormat::tsx && format != MapFormat::tsj)
            return Error(ErrorCode::invalid_input, "a tileset ends in .tsx or .tsj", {}, {tileset});
        std::unique_ptr<tileloom_report> made;
        const Status saved = call.save(tileset, [&](OutputBatch& batch) -> Status {
            const auto imported =
                learn::import_file(path_from_utf8(sheet), {*grid, art.layout, art.extrude}, batch,
                                   call.read, call.job);
            if (!imported) return imported.error();
            made = c::make_report(imported->warnings, imported->summary);
            return {};
        });
        if (!saved) return saved.error();
        return made;
    });
}
