#include "outputs.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/core/version.hpp>
#include <tileloom/formats/images.hpp>
#include <tileloom/formats/plain_grid.hpp>

#include "maps/saving.hpp"
#include "picture.hpp"

namespace tileloom::cli {
namespace {

namespace fs = std::filesystem;

Status check_picture_size(const fs::path& path, Size cells, Size tile) {
    if (cells.area() <= max_pixels_written / std::max<std::int64_t>(tile.area(), 1)) return {};
    return Error(ErrorCode::invalid_input,
                 fmt::format("a picture of {} tiles of {} would pass the limit of {} pixels",
                             to_string(cells), to_string(tile), max_pixels_written),
                 "write a map this large as .tmj, .tmx, .csv or .json", {to_utf8(path)});
}

/// Text holds about one comma a cell, which is measure enough for a progress bar.
ByteSink with_progress(const ByteSink& sink, std::size_t cells, const Job& job) {
    if (!job.progress) return sink;
    return [&sink, cells, &job, commas = 0.0](std::string_view bytes) mutable {
        commas += static_cast<double>(std::ranges::count(bytes, ','));
        job.report("writing", std::min(commas / static_cast<double>(cells), 1.0));
        return sink(bytes);
    };
}

}  // namespace

void Outputs::add(const fs::path& path, const TileModel& model) {
    const auto format = map_format_of(path);
    Kind kind = format ? Kind::map : Kind::picture;
    if (format == MapFormat::grid) kind = Kind::grid;
    if (format == MapFormat::csv) kind = Kind::csv;
    if (kind != Kind::csv || model.layers.size() == 1) {
        targets_.push_back({path, kind});
        return;
    }
    for (std::size_t layer = 0; layer < model.layers.size(); ++layer) {
        targets_.push_back(
            {formats::sibling_of(path, model.layers[layer].name, to_utf8(path.extension())),
             Kind::csv, layer});
    }
}

Status Outputs::load_art(const RulesFile& rules, Size size) {
    ArtOptions options = invocation_.arguments.art;
    const auto map = std::ranges::find(targets_, Kind::map, &Target::kind);
    const auto picture = std::ranges::find(targets_, Kind::picture, &Target::kind);
    if (map == targets_.end() && picture == targets_.end() && !options.sheet) return {};

    if (map != targets_.end())
        options.made_sheet_path = formats::sibling_of(map->path, "tiles", ".png");
    auto art = rules.load_art(options);
    if (!art) return art.error();
    art_ = *std::move(art);
    if (picture != targets_.end()) {
        Status fits = check_picture_size(picture->path, size, art_->tileset->settings().tile_size);
        if (!fits) return fits;
    }
    if (map != targets_.end() && art_->origin != Art::Origin::sheet)
        targets_.push_back({options.made_sheet_path, Kind::sheet});
    return {};
}

Status Outputs::open(const RulesFile& rules, Size size) {
    std::set<fs::path> seen;
    for (const fs::path& path : invocation_.arguments.outputs) {
        if (seen.insert(real_path(path)).second) add(path, rules.model());
    }
    if (Status loaded = load_art(rules, size); !loaded) return loaded;
    for (Target& target : targets_) {
        auto sink = invocation_.open(target.path);
        if (!sink) return sink.error();
        target.sink = *std::move(sink);
    }
    return {};
}

Status Outputs::write(const TileModel& model, const Tiling& tiling) {
    std::optional<Map> map;
    for (const Target& target : targets_) {
        if (!map && (target.kind == Kind::map || target.kind == Kind::picture)) {
            auto built = to_map(model, tiling, art_->tileset);
            if (!built) return built.error();
            map = *std::move(built);
        }
        if (Status written = write_one(target, model, tiling, map); !written) return written;
    }
    return {};
}

Status Outputs::save(const Map& map, const fs::path& path, const ByteSink& sink) {
    SaveOptions options = invocation_.arguments.save;
    options.open = [&](const fs::path& file) -> Result<ByteSink> {
        return file == path ? sink : invocation_.open(file);
    };
    const auto losses = save_map(map, path, options);
    if (!losses) return losses.error();
    for (const Diagnostic& loss : *losses) invocation_.terminal.say(loss);
    return {};
}

Status Outputs::write_one(const Target& target, const TileModel& model, const Tiling& tiling,
                          const std::optional<Map>& map) {
    const std::size_t layers = target.kind == Kind::csv ? 1 : model.layers.size();
    const ByteSink text =
        with_progress(target.sink, tiling.tiles.cells().size() * layers, invocation_.job);
    switch (target.kind) {
        case Kind::map: return save(*map, target.path, text);
        case Kind::picture:
            return write_picture({&*map, 1}, {}, {},
                                 {{"seed", std::to_string(tiling.seed)},
                                  {"generator_version", std::to_string(generator_version)}},
                                 target.sink, invocation_.job);
        case Kind::csv: return write_csv(model, tiling, target.layer, text);
        case Kind::grid: return write_plain_grid(model, tiling, text);
        case Kind::sheet: break;
    }
    return write_png(*art_->tileset->settings().sheet->pixels, target.sink);
}

}  // namespace tileloom::cli
