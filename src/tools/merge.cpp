#include <tileloom/tools/merge.hpp>

#include <algorithm>

#include <tileloom/formats/world_file.hpp>
#include "level_outputs.hpp"

#include "shared.hpp"

namespace tileloom {
namespace {

namespace fs = std::filesystem;

bool may_be_shard(const fs::path& path) {
    const auto format = map_format_of(path);
    return (format == MapFormat::tmj || format == MapFormat::tmx || format == MapFormat::grid) &&
           !to_utf8(path.filename()).starts_with('.');
}

Status add_shards_in(const fs::path& folder, const FolderLister& list,
                     std::vector<fs::path>& shards) {
    const auto names = list(folder);
    if (!names) return names.error();
    for (const std::string& name : *names) {
        const fs::path path = folder / path_from_utf8(name);
        if (may_be_shard(path)) shards.push_back(path);
        // A link to a folder may lead round in a circle.
        if (std::error_code ignored;
            !name.ends_with('/') || is_symlink(path.parent_path(), ignored))
            continue;
        if (Status added = add_shards_in(path, list, shards); !added) return added;
    }
    return {};
}

}  // namespace

Result<std::vector<fs::path>> list_shards(std::span<const fs::path> parts,
                                          const FolderLister& list) {
    std::vector<fs::path> shards;
    for (const fs::path& part : parts) {
        const auto names = list(part);
        if (!names || (names->empty() && may_be_shard(part))) {
            shards.push_back(part);
            continue;
        }
        const auto before = std::ssize(shards);
        if (const Status added = add_shards_in(part, list, shards); !added) return added.error();
        if (std::ssize(shards) == before) {
            return Error(ErrorCode::invalid_input, "the folder holds no .tmj, .tmx or .json file",
                         {}, {to_utf8(part)});
        }
        std::sort(shards.begin() + before, shards.end());
    }
    return shards;
}

Result<MergeReport> merge_shards(std::span<const fs::path> shards, OutputBatch& batch,
                                 MergeOptions options, const SaveOptions& save, const Job& job) {
    const std::vector<fs::path>& paths = batch.outputs();
    if (const auto world = std::ranges::find_if(paths, is_world_path); world != paths.end()) {
        if (paths.size() > 1)
            return Error(ErrorCode::invalid_input, "a world file must be the only output",
                         "render or convert it afterwards", {to_utf8(*world)});
        if (batch.is_on_disk()) return bake_shards(shards, *world, options, job);
        const auto sink = batch.open(*world);
        return sink ? bake_shards(shards, *world, *sink, options, job) : sink.error();
    }
    options.read = batch.guard(options.read);
    const auto merged = MergedShards::load(shards, options, job);
    if (!merged) return merged.error();
    // An output holds all of a shard that it replaces.
    for (const fs::path& shard : shards) {
        if (may_be_shard(shard)) batch.allow_replacing(shard);
    }
    MergeReport report = merged->report();
    tools::LevelOutputs outputs(batch, merged->layer_names());
    if (const Status opened = outputs.open(); !opened) return opened.error();
    const auto losses = outputs.write(
        {report.area.size(), report.origin.seed, [&] { return merged->to_map(); },
         [&](std::size_t layer, const ByteSink& sink) { return merged->write_csv(layer, sink); },
         [&](const ByteSink& sink) { return merged->write_plain_grid(sink); }},
        save, job);
    if (!losses) return losses.error();
    report.warnings.insert(report.warnings.end(), losses->begin(), losses->end());
    return report;
}

}  // namespace tileloom
