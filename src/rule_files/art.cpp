#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/disk/references.hpp>
#include <tileloom/formats/images.hpp>

#include "placeholder.hpp"
#include "rules_source.hpp"

namespace tileloom {
namespace {

using namespace formats;

namespace fs = std::filesystem;

constexpr std::size_t max_image_bytes = std::size_t{512} << 20;

/// `path` becomes the file's true spelling.
Result<Image> load_image(References& files, std::string& path, const SourceLocation& from) {
    const auto bytes = files.read(path, max_image_bytes, from);
    if (!bytes) return bytes.error();
    auto image = decode_image(*bytes);
    if (image) return image;
    Error error = image.error();
    error.where = {path};
    return error;
}

/// Moves an image's error to the line of the rules that asked for it.
Error at_reference(const RulesSource& source, std::size_t offset, Error error) {
    error.message = in_quotes(error.where.file) + ": " + error.message;
    if (error.hint.empty()) error.hint = "put the image there, or give a sheet with --tileset";
    error.where = source.text.locate(offset);
    return error;
}

ImageSource as_sheet(const fs::path& path, Image image) {
    const Size size = image.size();
    return {.path = to_utf8(path),
            .size = size,
            .pixels = std::make_shared<const Image>(std::move(image))};
}

/// A sheet being put together, as nearly square as its cells allow.
class SheetCanvas {
public:
    static Result<SheetCanvas> create(const TileModel& model, Size tile) {
        const std::int64_t cells =
            std::ranges::max(model.sprites, {}, &Sprite::sheet_id).sheet_id + 1;
        std::int64_t columns = 1;
        while (columns * columns < cells) ++columns;
        const std::int64_t rows = (cells + columns - 1) / columns;
        if (tile.empty() || tile.area() > max_pixels_read / (columns * rows)) {
            return Error(ErrorCode::invalid_input,
                         fmt::format("a sheet of {} tiles of {} would pass the limit of {} pixels",
                                     cells, to_string(tile), max_pixels_read),
                         "use smaller tiles");
        }
        return SheetCanvas(tile, {static_cast<std::int32_t>(columns * tile.width),
                                  static_cast<std::int32_t>(rows * tile.height)});
    }

    Size tile_size() const { return tile_; }

    void put(std::uint32_t id, const Image& picture) {
        const std::int32_t columns = image_.size().width / tile_.width;
        const auto cell = static_cast<std::int32_t>(id);
        const Point corner{cell % columns * tile_.width, cell / columns * tile_.height};
        for (std::int32_t y = 0; y < tile_.height; ++y) {
            std::ranges::copy(picture.row(y), &image_[corner + Point{0, y}]);
        }
    }

    TilesetSettings finish(const fs::path& path) && {
        return {.sheet = as_sheet(path, std::move(image_)), .tile_size = tile_};
    }

private:
    SheetCanvas(Size tile, Size size) : tile_(tile), image_(size) {}

    Size tile_;
    Image image_;
};

Result<TilesetSettings> load_sheet(const RulesSource& source, const ArtOptions& options,
                                   References& files) {
    const SheetSource named = source.sheet.value_or(SheetSource{});
    // Margin and spacing describe the named sheet, and a repaint of it has them too.
    const bool same_layout = !options.sheet || !options.tile_size;
    std::string path = to_utf8(options.sheet.value_or(named.path));
    const std::optional<Size> tile_size = options.tile_size ? options.tile_size : named.tile_size;
    if (!tile_size) {
        return Error(ErrorCode::invalid_input, "the size of the sheet's tiles is not known",
                     "add --tile-size N, or tileSize beside the image in the definition", {path});
    }
    auto image = load_image(files, path,
                            options.sheet ? SourceLocation() : source.text.locate(named.offset));
    if (!image)
        return options.sheet ? image.error() : at_reference(source, named.offset, image.error());
    return TilesetSettings{.sheet = as_sheet(path_from_utf8(path), *std::move(image)),
                           .tile_size = *tile_size,
                           .margin = same_layout ? named.margin : 0,
                           .spacing = same_layout ? named.spacing : 0};
}

/// The first folder that holds any of the images.
std::optional<fs::path> find_image_folder(const RulesSource& source, References& files) {
    for (const fs::path& folder : source.images.folders) {
        for (const LooseImages::File& file : source.images.files) {
            std::string path = to_utf8(folder / path_from_utf8(file.name));
            const auto bytes = files.read(path, max_image_bytes, source.text.locate(file.offset));
            if (bytes || bytes.error().code != ErrorCode::io) return folder;
        }
    }
    return {};
}

Result<TilesetSettings> make_atlas(const RulesSource& source, const fs::path& folder,
                                   const fs::path& destination, References& files) {
    std::optional<SheetCanvas> canvas;
    for (const LooseImages::File& file : source.images.files) {
        std::string path = to_utf8(folder / path_from_utf8(file.name));
        const auto image = load_image(files, path, source.text.locate(file.offset));
        if (!image) return at_reference(source, file.offset, image.error());
        if (!canvas) {
            auto created = SheetCanvas::create(source.model, image->size());
            if (!created) return created.error();
            canvas = *std::move(created);
        }
        if (image->size() != canvas->tile_size()) {
            return source.text.error(
                file.offset,
                fmt::format("{} is {}, but {} is {}", in_quotes(file.name),
                            to_string(image->size()), in_quotes(source.images.files.front().name),
                            to_string(canvas->tile_size())),
                "give all the images one size");
        }
        canvas->put(file.sheet_id, *image);
    }
    return std::move(*canvas).finish(destination);
}

Result<TilesetSettings> make_placeholder(const RulesSource& source, const ArtOptions& options) {
    const PlaceholderPainter painter(source);
    auto canvas =
        SheetCanvas::create(source.model, options.tile_size.value_or(painter.natural_tile_size()));
    if (!canvas) return canvas.error();
    for (std::size_t tile = 0; tile < source.tiles.size(); ++tile) {
        const Sprite& sprite = source.model.sprites[source.tiles[tile].sprite];
        if (sprite.orientation != Orientation{}) continue;
        canvas->put(sprite.sheet_id,
                    painter.paint(static_cast<wfc::TileIndex>(tile), canvas->tile_size()));
    }
    return (*std::move(canvas)).finish(options.made_sheet_path);
}

/// Checks that every tile can be drawn, and hands names and types on to the tileset.
Result<std::shared_ptr<const Tileset>> make_tileset(const RulesSource& source,
                                                    TilesetSettings settings) {
    settings.name = to_utf8(path_from_utf8(source.text.file()).stem());
    const auto bare = Tileset::create(settings);
    if (!bare) {
        return Error(ErrorCode::invalid_input, bare.error().message, "check the tile size",
                     {settings.sheet->path});
    }
    const Size size = settings.tile_size;
    for (const TileOrigin& tile : source.tiles) {
        const Sprite& sprite = source.model.sprites[tile.sprite];
        if (sprite.sheet_id >= (*bare)->tile_count()) {
            return source.text.error(
                tile.offset,
                fmt::format("tile {} is number {}, but {} holds only {} tiles of {}",
                            in_quotes(tile.name), sprite.sheet_id, in_quotes(settings.sheet->path),
                            (*bare)->tile_count(), to_string(size)),
                "check the tile size; tiles count from 0, row by row");
        }
        if (sprite.orientation.apply(size) != size) {
            return source.text.error(
                tile.offset,
                fmt::format("tile {} is turned, but tiles of {} are not square",
                            in_quotes(tile.name), to_string(size)),
                "use square tiles, or draw each turn as a tile of its own");
        }
        settings.tiles.try_emplace(sprite.sheet_id, TileData{tile.type, {{"name", tile.name}}});
    }
    return Tileset::create(std::move(settings));
}

}  // namespace

/// The sheet asked for, else the one that the rules name, else an atlas of their images, else a
/// placeholder.
Result<Art> RulesFile::load_art(const ArtOptions& options) const {
    const RulesSource& source = *source_;
    std::vector<Diagnostic> warnings;
    References files(source.read, source.list, warnings);
    const auto finish = [&](Result<TilesetSettings> settings, Art::Origin origin) -> Result<Art> {
        if (!settings) return settings.error();
        const auto tileset = make_tileset(source, *std::move(settings));
        if (!tileset) return tileset.error();
        return Art{*tileset, origin, warnings};
    };
    if (options.sheet || source.sheet)
        return finish(load_sheet(source, options, files), Art::Origin::sheet);
    if (const auto folder = find_image_folder(source, files)) {
        auto atlas = make_atlas(source, *folder, options.made_sheet_path, files);
        if (atlas && options.tile_size.value_or(atlas->tile_size) != atlas->tile_size) {
            return Error(ErrorCode::invalid_input,
                         "the tiles' own images are " + to_string(atlas->tile_size),
                         "leave out the tile size", {to_utf8(*folder)});
        }
        return finish(std::move(atlas), Art::Origin::atlas);
    }
    return finish(make_placeholder(source, options), Art::Origin::placeholder);
}

}  // namespace tileloom
