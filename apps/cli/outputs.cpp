#include "outputs.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/core/version.hpp>
#include <tileloom/formats/images.hpp>
#include <tileloom/formats/plain_grid.hpp>
#include <tileloom/formats/tiled.hpp>
#include <tileloom/render/cpu_renderer.hpp>

namespace tileloom::cli {
namespace {

namespace fs = std::filesystem;

bool is_tiled(Format format) {
    return format == Format::tmj || format == Format::tmx;
}

/// "map.csv" and "roof" give "map.roof.csv".
fs::path with_infix(fs::path path, std::string_view infix, const fs::path& extension) {
    return path.replace_extension() +=
           path_from_utf8(fmt::format(".{}{}", infix, to_utf8(extension)));
}

fs::path real_path(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : real;
}

Status check_picture_size(const fs::path& path, Size cells, Size tile) {
    if (cells.area() <= max_pixels_written / std::max<std::int64_t>(tile.area(), 1)) return {};
    return Error(ErrorCode::invalid_input,
                 fmt::format("a picture of {} tiles of {} would pass the limit of {} pixels",
                             to_string(cells), to_string(tile), max_pixels_written),
                 "write a map this large as .tmj, .tmx, .csv or .json", {to_utf8(path)});
}

Status write_picture(const Map& map, const Level& level, const ByteSink& sink, const Job& job) {
    const Size size{map.size().width * map.projection().cell_size.width,
                    map.size().height * map.projection().cell_size.height};
    const auto draw = [&](Rect strip) {
        job.report("drawing", static_cast<double>(strip.y) / size.height);
        return render_on_cpu(map, strip);
    };
    return write_png(size, draw, sink,
                     {{"seed", std::to_string(level.seed)},
                      {"generator_version", std::to_string(generator_version)}});
}

}  // namespace

std::optional<Format> format_of(const fs::path& path) {
    std::string extension = to_utf8(path.extension());
    for (char& letter : extension)
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    constexpr std::array<std::string_view, 5> extensions{".tmj", ".tmx", ".png", ".csv", ".json"};
    const auto* const found = std::ranges::find(extensions, extension);
    if (found == extensions.end()) return {};
    return static_cast<Format>(found - extensions.begin());
}

void Outputs::add(const fs::path& path, const TileModel& model) {
    const Format format = *format_of(path);
    if (format != Format::csv || model.layers.size() == 1) {
        targets_.push_back({path, format});
        return;
    }
    for (std::size_t layer = 0; layer < model.layers.size(); ++layer) {
        targets_.push_back(
            {with_infix(path, model.layers[layer].name, path.extension()), format, layer});
    }
}

Status Outputs::plan(const RulesFile& rules, const std::vector<fs::path>& paths,
                     ArtOptions art_options, Size size) {
    std::set<fs::path> seen;
    for (const fs::path& path : paths) {
        if (seen.insert(real_path(path)).second) add(path, rules.model());
    }
    const auto tiled = std::ranges::find_if(targets_, is_tiled, &Target::format);
    const auto picture = std::ranges::find(targets_, Format::png, &Target::format);
    if (tiled == targets_.end() && picture == targets_.end() && !art_options.sheet) return {};

    if (tiled != targets_.end())
        art_options.made_sheet_path = with_infix(tiled->path, "tiles", ".png");
    auto art = rules.load_art(art_options);
    if (!art) return art.error();
    art_ = *std::move(art);
    if (picture != targets_.end()) {
        Status fits = check_picture_size(picture->path, size, art_->tileset->settings().tile_size);
        if (!fits) return fits;
    }
    if (tiled != targets_.end() && art_->origin != Art::Origin::sheet) {
        targets_.push_back({art_options.made_sheet_path, Format::sheet});
    }
    return {};
}

Status Outputs::open(const std::vector<fs::path>& inputs) {
    std::set<fs::path> taken;
    for (const fs::path& input : inputs) taken.insert(real_path(input));
    for (Target& target : targets_) {
        if (!taken.insert(real_path(target.path)).second) {
            return Error(ErrorCode::invalid_input,
                         "this output would replace an input, or another output",
                         "choose another name", {to_utf8(target.path)});
        }
        auto sink = files_.open(target.path);
        if (!sink) return sink.error();
        target.sink = *std::move(sink);
    }
    return {};
}

Status Outputs::write(const TileModel& model, const Level& level, const Job& job) {
    std::optional<Map> map;
    for (const Target& target : targets_) {
        if (!map && (is_tiled(target.format) || target.format == Format::png)) {
            auto built = to_map(model, level, art_->tileset);
            if (!built) return built.error();
            map = *std::move(built);
        }
        if (Status written = write_one(target, model, level, map, job); !written) return written;
    }
    return files_.commit();
}

Status Outputs::write_one(const Target& target, const TileModel& model, const Level& level,
                          const std::optional<Map>& map, const Job& job) const {
    // Text holds about one comma a cell, which is measure enough for a progress bar.
    const std::size_t layers = target.format == Format::csv ? 1 : model.layers.size();
    const auto cells = static_cast<double>(level.tiles.cells().size() * layers);
    double commas = 0;
    const bool is_text = target.format != Format::png && target.format != Format::sheet;
    const ByteSink sink = [&](std::string_view bytes) -> Status {
        if (job.stop.stop_requested()) return Error(ErrorCode::cancelled, "the work was cancelled");
        if (is_text && job.progress) {
            commas += static_cast<double>(std::ranges::count(bytes, ','));
            job.report("writing", commas / cells);
        }
        return target.sink(bytes);
    };
    switch (target.format) {
        case Format::tmj: return write_tmj(*map, target.path.parent_path(), sink);
        case Format::tmx: return write_tmx(*map, target.path.parent_path(), sink);
        case Format::png: return write_picture(*map, level, sink, job);
        case Format::csv: return write_csv(model, level, target.layer, sink);
        case Format::json: return write_plain_grid(model, level, sink);
        case Format::sheet: break;
    }
    return write_png(*art_->tileset->settings().sheet->pixels, sink);
}

std::vector<fs::path> Outputs::paths() const {
    std::vector<fs::path> list;
    list.reserve(targets_.size());
    for (const Target& target : targets_) list.push_back(target.path);
    return list;
}

}  // namespace tileloom::cli
