#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/formats/merge.hpp>

#include "commands.hpp"
#include "outputs.hpp"
#include "world_input.hpp"

namespace tileloom::cli {
namespace {

namespace fs = std::filesystem;

bool may_be_shard(const fs::path& path) {
    const auto format = map_format_of(path);
    return (format == MapFormat::tmj || format == MapFormat::tmx || format == MapFormat::grid) &&
           !to_utf8(path.filename()).starts_with('.');
}

/// A folder stands for the maps in it, at any depth.
Result<std::vector<fs::path>> list_shards(const Arguments& arguments) {
    std::vector<fs::path> shards;
    for (const fs::path& input : arguments.inputs) {
        std::error_code error;
        if (!fs::is_directory(input, error)) {
            shards.push_back(input);
            continue;
        }
        const auto before = std::ssize(shards);
        for (const fs::path& path : fs::recursive_directory_iterator(input)) {
            if (may_be_shard(path)) shards.push_back(path);
        }
        if (std::ssize(shards) == before) {
            return Error(ErrorCode::invalid_input, "the folder holds no .tmj, .tmx or .json file",
                         {}, {to_utf8(input)});
        }
        std::sort(shards.begin() + before, shards.end());
    }
    return shards;
}

std::string tell(Invocation& invocation, const MergeReport& report, std::size_t shards) {
    for (const Diagnostic& warning : report.warnings) invocation.terminal.say(warning);
    return fmt::format("{} at {} from {}, seed {}", to_string(report.area.size()),
                       to_string(report.area.origin()), count_of(shards, "shard"),
                       report.origin.seed);
}

Status merge_in_memory(Invocation& invocation, std::span<const fs::path> shards,
                       MergeOptions options) {
    // An output may replace a shard, since it holds all of it.
    options.read = [&, guarded = invocation.reader()](const fs::path& path,
                                                      std::size_t most_bytes) {
        const auto replaces = [&](const fs::path& output) {
            return may_be_shard(output) && real_path(output) == real_path(path);
        };
        return std::ranges::any_of(invocation.arguments.outputs, replaces)
                   ? read_file(path, most_bytes)
                   : guarded(path, most_bytes);
    };
    const auto merged = MergedShards::load(shards, options, invocation.job);
    if (!merged) return merged.error();
    const std::string summary = tell(invocation, merged->report(), shards.size());
    invocation.arguments.generate.seed = merged->report().origin.seed;
    Outputs outputs(invocation, merged->layer_names());
    Status status = outputs.open();
    if (!status) return status;
    status = outputs.write(
        {merged->report().area.size(), [&] { return merged->to_map(); },
         [&](std::size_t layer, const ByteSink& sink) { return merged->write_csv(layer, sink); },
         [&](const ByteSink& sink) { return merged->write_plain_grid(sink); }});
    return status ? invocation.commit(summary) : status;
}

Status merge(Invocation& invocation) {
    const Arguments& arguments = invocation.arguments;
    const auto shards = list_shards(arguments);
    if (!shards) return shards.error();
    const MergeOptions options{arguments.region, arguments.allow_gaps};
    const auto world = std::ranges::find_if(arguments.outputs, is_world_path);
    if (world == arguments.outputs.end()) return merge_in_memory(invocation, *shards, options);
    if (arguments.outputs.size() > 1) {
        return Error(ErrorCode::invalid_input, "a world file must be the only output",
                     "render or convert it afterwards", {to_utf8(*world)});
    }
    const auto report = bake_shards(*shards, *world, options, invocation.job);
    if (!report) return report.error();
    const std::string summary = tell(invocation, *report, shards->size());
    invocation.terminal.note(fmt::format("Wrote {} ({}).", to_utf8(*world), summary));
    return {};
}

}  // namespace

Exit run_merge(Invocation& invocation) {
    const Status merged = merge(invocation);
    return merged ? Exit::done : invocation.fail(merged.error());
}

}  // namespace tileloom::cli
