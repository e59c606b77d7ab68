#include <tileloom/tools/save_as.hpp>

#include <tileloom/map_files/saving.hpp>

#include "shared.hpp"

namespace tileloom {

namespace fs = std::filesystem;

Result<SaveReport> tools::write_output(std::span<const Map> maps, const Notes& notes,
                                       const fs::path& path, SaveAsOptions options,
                                       OutputBatch& batch, const Job& job) {
    FileOpener& open = options.map.open;
    if (!open) open = [&](const fs::path& file) { return batch.open(file); };
    if (!is_picture(path)) {
        auto losses = formats::save_maps(maps, notes, path, options.map, batch.companions());
        if (losses) return SaveReport{*std::move(losses)};
        Error error = losses.error();
        if (!options.map.format && !map_format_of(path)) error.hint += "; a picture ends in .png";
        return error;
    }
    const auto sink = open(path);
    const auto stats = sink ? write_picture(maps, options.picture, *sink, job) : sink.error();
    if (!stats) return stats.error();
    SaveReport report{stats->warnings, *stats};
    for (const std::string& name : options.picture.draw.hidden_layers) {
        if (const Status known = check_layer_name(maps, name); !known)
            report.warnings.emplace_back(known.error()).severity = Severity::warning;
    }
    return report;
}

Result<SaveReport> save_as(const Map& map, const fs::path& path, const SaveAsOptions& options,
                           const Job& job) {
    OutputBatch batch({path}, options.map.open);
    auto report = tools::write_output({&map, 1}, nullptr, path, options, batch, job);
    if (const Status replaced = report ? batch.commit() : Status(); !replaced)
        return replaced.error();
    return report;
}

Result<SaveReport> save_as(MapInput& input, OutputBatch& batch, const SaveAsOptions& options,
                           const Job& job) {
    SaveReport all;
    for (const fs::path& path : batch.outputs()) {
        SaveAsOptions own = options;
        own.map.open = nullptr;
        // An input that is only in memory has no file for the disk to compare.
        std::error_code ignored;
        const bool is_input = path.lexically_normal() == input.path.lexically_normal() ||
                              equivalent(path, input.path, ignored);
        if (is_input && !tools::is_picture(path)) {
            if (input.is_one_level)
                return Error(ErrorCode::invalid_input, "one level would replace them all",
                             "choose another name", {to_utf8(path)});
            batch.allow_replacing(path);
            if (!own.map.format) own.map.format = input.format;
        }
        std::optional<tools::StackedWorlds> apart;
        std::span<const Map> maps = input.maps;
        if (map_format_of(path) != MapFormat::ldtk) {
            if (options.level) {
                maps = {options.level, 1};
            } else {
                apart.emplace(input.maps);
            }
        }
        auto report = tools::write_output(maps, input.notes, path, own, batch, job);
        if (!report) return report;
        all.warnings.insert(all.warnings.end(), report->warnings.begin(), report->warnings.end());
        if (tools::is_picture(path)) all.picture = report->picture;
    }
    return all;
}

}  // namespace tileloom
