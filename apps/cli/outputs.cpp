#include "outputs.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/core/version.hpp>
#include <tileloom/files/image/png_size.hpp>
#include <tileloom/formats/images.hpp>
#include <tileloom/map_files/saving.hpp>

#include "picture.hpp"

namespace tileloom::cli {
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

}  // namespace

Outputs::Outputs(Invocation& invocation, const std::vector<std::string>& layers)
    : invocation_(invocation), layer_count_(layers.size()) {
    std::set<fs::path> seen;
    for (const fs::path& path : invocation_.arguments.outputs) {
        if (seen.insert(real_path(path)).second) add(path, layers);
    }
}

void Outputs::add(const fs::path& path, const std::vector<std::string>& layers) {
    const auto format = map_format_of(path);
    Kind kind = format ? Kind::map : Kind::picture;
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

const Outputs::Target* Outputs::first(Kind kind) const {
    const auto found = std::ranges::find(targets_, kind, &Target::kind);
    return found == targets_.end() ? nullptr : &*found;
}

bool Outputs::needs_art() const {
    return first(Kind::map) != nullptr || first(Kind::picture) != nullptr;
}

Result<std::shared_ptr<const Tileset>> Outputs::save_sheet(std::shared_ptr<const Tileset> tileset) {
    const Target* map = first(Kind::map);
    if (map == nullptr) return tileset;
    TilesetSettings settings = tileset->settings();
    const auto path = invocation_.companions.save(
        formats::sibling_of(map->path, "tiles", ".png"),
        [&](const ByteSink& sink) { return write_png(*settings.sheet->pixels, sink); });
    if (!path) return path.error();
    settings.sheet->path = to_utf8(*path);
    return Tileset::create(std::move(settings));
}

Status Outputs::check_picture(Size cells, Size tile) const {
    const Target* picture = first(Kind::picture);
    if (picture == nullptr || formats::checked_png_size(to_vec2(cells) * to_vec2(tile))) return {};
    return Error(
        ErrorCode::invalid_input,
        fmt::format("a picture of {} tiles of {} would pass the limit of {} pixels, or {} a side",
                    to_string(cells), to_string(tile), max_pixels_written, max_side_written),
        "write a map this large as .tmj, .tmx, .csv or .json", {to_utf8(picture->path)});
}

Status Outputs::open() {
    if (const Target* table = first(Kind::csv); table != nullptr && layer_count_ == 0) {
        return Error(ErrorCode::invalid_input, "there is no tile layer to write",
                     "paint one, or write .json, which holds walkability and entities too",
                     {to_utf8(table->path)});
    }
    for (Target& target : targets_) {
        const bool is_one_of_several = target.kind == Kind::csv && layer_count_ > 1;
        auto sink = is_one_of_several ? invocation_.companions.open_table(target.path)
                                      : invocation_.open(target.path);
        if (!sink) return sink.error();
        target.sink = *std::move(sink);
    }
    return {};
}

Status Outputs::write(const Product& product) {
    std::optional<Map> map;
    if (needs_art()) {
        auto built = product.map();
        if (!built) return built.error();
        map = *std::move(built);
    }
    for (const Target& target : targets_) {
        if (Status written = write_one(target, product, map); !written) return written;
    }
    return {};
}

Status Outputs::save(const Map& map, const fs::path& path, const ByteSink& sink) {
    SaveOptions options = invocation_.arguments.save;
    options.embed = true;
    options.open = [&](const fs::path& file) -> Result<ByteSink> {
        return file == path ? sink : invocation_.open(file);
    };
    return invocation_.save({&map, 1}, nullptr, path, options);
}

Status Outputs::write_one(const Target& target, const Product& product,
                          const std::optional<Map>& map) {
    const std::size_t layers =
        target.kind == Kind::csv ? 1 : std::max<std::size_t>(layer_count_, 1);
    const ByteSink text = with_progress(target.sink, product.size.area() * layers, invocation_.job);
    switch (target.kind) {
        case Kind::map: return save(*map, target.path, text);
        case Kind::picture: {
            const PictureOptions options{
                .notes = {{"seed", std::to_string(invocation_.arguments.generate.seed)},
                          {"generator_version", std::to_string(generator_version)}}};
            const auto drawn = write_picture({&*map, 1}, options, target.sink, invocation_.job);
            return drawn ? Status() : drawn.error();
        }
        case Kind::csv: return product.csv(target.layer, text);
        case Kind::grid: break;
    }
    return product.grid(text);
}

}  // namespace tileloom::cli
