#include "level_outputs.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/core/version.hpp>
#include <tileloom/files/image/png_size.hpp>
#include <tileloom/map_files/saving.hpp>

#include "shared.hpp"

namespace tileloom::tools {
namespace {

namespace fs = std::filesystem;

/// Text holds about one comma a cell, which is measure enough for a progress bar.
ByteSink with_progress(const ByteSink& sink, std::size_t cells, const Job& job) {
    if (!job.progress) return sink;
    return [&sink, cells, &job, commas = 0.0](std::string_view bytes) mutable {
        commas += static_cast<double>(std::ranges::count(bytes, ','));
        job.report("writing", std::min(commas / static_cast<double>(cells), 1.0));
        return sink(bytes);
    };
}

/// The other outputs hold just the level.
std::optional<IntoProject> project_for(const fs::path& output, const SaveOptions& options) {
    return map_format_of(output) == MapFormat::ldtk ? options.into : std::nullopt;
}

}  // namespace

LevelOutputs::LevelOutputs(OutputBatch& batch, const std::vector<std::string>& layers)
    : batch_(batch), layer_count_(layers.size()) {
    std::set<fs::path> seen;
    for (const fs::path& path : batch.outputs()) {
        if (seen.insert(real_path(path)).second) add(path, layers);
    }
}

void LevelOutputs::add(const fs::path& path, const std::vector<std::string>& layers) {
    const auto format = map_format_of(path);
    Kind kind = is_picture(path) ? Kind::picture : Kind::map;
    if (format == MapFormat::grid) kind = Kind::grid;
    if (format == MapFormat::csv) kind = Kind::csv;
    if (kind != Kind::csv || layers.size() <= 1) {
        targets_.push_back({path, kind});
        return;
    }
    std::set<std::string> taken;
    for (std::size_t layer = 0; layer < layers.size(); ++layer)
        targets_.push_back(
            {formats::free_sibling_of(path, layers[layer], to_utf8(path.extension()), taken),
             Kind::csv, layer});
}

const LevelOutputs::Target* LevelOutputs::first(Kind kind) const {
    const auto found = std::ranges::find(targets_, kind, &Target::kind);
    return found == targets_.end() ? nullptr : &*found;
}

Result<fs::path> LevelOutputs::save_sheet(const Image* sheet) {
    const Target* map = first(Kind::map);
    if (map == nullptr || sheet == nullptr) return fs::path();
    return batch_.companions().save(formats::sibling_of(map->path, "tiles", ".png"),
                                    [&](const ByteSink& sink) { return write_png(*sheet, sink); });
}

Status LevelOutputs::check_picture(Size cells, Size tile) const {
    const Target* picture = first(Kind::picture);
    if (picture == nullptr || formats::checked_png_size(to_vec2(cells) * to_vec2(tile))) return {};
    return Error(
        ErrorCode::invalid_input,
        fmt::format("a picture of {} tiles of {} would pass the limit of {} pixels, or {} a side",
                    to_string(cells), to_string(tile), max_pixels_written, max_side_written),
        "write a map this large as .tmj, .tmx, .csv or .json", {to_utf8(picture->path)});
}

void LevelOutputs::skip_new_tables(const std::function<bool(std::size_t layer)>& is_empty) {
    std::erase_if(targets_, [&](const Target& target) {
        std::error_code ignored;
        return target.kind == Kind::csv && is_empty(target.layer) && !exists(target.path, ignored);
    });
}

Status LevelOutputs::open() {
    if (const Target* table = first(Kind::csv); table != nullptr && layer_count_ == 0) {
        return Error(ErrorCode::invalid_input, "there is no tile layer to write",
                     "paint one, or write .json, which holds walkability and entities too",
                     {to_utf8(table->path)});
    }
    for (Target& target : targets_) {
        const bool is_one_of_several = target.kind == Kind::csv && layer_count_ > 1;
        auto sink = is_one_of_several ? batch_.companions().open_table(target.path)
                                      : batch_.open(target.path);
        if (!sink) return sink.error();
        target.sink = *std::move(sink);
    }
    return {};
}

Result<Losses> LevelOutputs::write(const LevelForms& level, const SaveOptions& options,
                                   const Job& job) {
    std::optional<Map> map;
    if (first(Kind::map) != nullptr || first(Kind::picture) != nullptr) {
        auto built = level.map();
        if (!built) return built.error();
        map = *std::move(built);
    }
    SaveAsOptions save{options};
    save.map.embed = true;
    save.picture.notes = {{"seed", std::to_string(level.seed)},
                          {"generator_version", std::to_string(generator_version)}};
    Losses losses;
    for (const Target& target : targets_) {
        const std::size_t layers =
            target.kind == Kind::csv ? 1 : std::max<std::size_t>(layer_count_, 1);
        const ByteSink text = with_progress(target.sink, level.size.area() * layers, job);
        if (target.kind == Kind::csv || target.kind == Kind::grid) {
            const Status written =
                target.kind == Kind::csv ? level.csv(target.layer, text) : level.grid(text);
            if (!written) return written.error();
            continue;
        }
        save.map.into = project_for(target.path, options);
        save.map.open = [&](const fs::path& file) -> Result<ByteSink> {
            if (file != target.path) return batch_.open(file);
            return target.kind == Kind::picture ? target.sink : text;
        };
        const auto saved = write_output({&*map, 1}, nullptr, target.path, save, batch_, job);
        if (!saved) return saved.error();
        losses.insert(losses.end(), saved->warnings.begin(), saved->warnings.end());
    }
    return losses;
}

}  // namespace tileloom::tools
