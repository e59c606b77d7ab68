#include "program/tilesets.hpp"

#include <algorithm>

#include <tileloom/core/text.hpp>
#include <tileloom/map/color_text.hpp>

namespace tileloom::recipe {
namespace {

Color read_color(const Value& value) {
    const auto color = parse_color(value.text());
    if (!color)
        value.fail(R"(a colour such as "#4a8f3c" or "olive" is needed here, not )" +
                   in_quotes(value.text()));
    return color.value_or(white);
}

void paint_plain_sheet(const Value& colors, TilesetSettings& settings) {
    constexpr std::int32_t columns = 16;
    constexpr std::int64_t most_pixels = std::int64_t{4096} * 4096;
    const auto entries = colors.entries();
    const auto count = static_cast<std::int32_t>(entries.size());
    const Size tile = settings.tile_size;
    if (count == 0 || count * tile.area() > most_pixels) {
        colors.fail(count == 0 ? "there are no colours" : "these tiles are too many or too large");
        return;
    }
    Image sheet(
        {tile.width * std::min(count, columns), tile.height * ((count + columns - 1) / columns)});
    for (std::int32_t id = 0; id < count; ++id) {
        const Color color = read_color(entries[id].second);
        for (std::int32_t y = 0; y < tile.height; ++y)
            std::fill_n(&sheet[{id % columns * tile.width, id / columns * tile.height + y}],
                        tile.width, color);
        settings.tiles[id].class_name = entries[id].first.text();
    }
    settings.name = "colors";
    const Size size = sheet.size();
    settings.sheet =
        ImageSource{.size = size, .pixels = std::make_shared<const Image>(std::move(sheet))};
}

void cut_sheet(Scope& scope, const Value& entry, TilesetSettings& settings) {
    const auto image = scope.files.image(entry["image"].node());
    if (!image) {
        scope.fail(entry["image"].node().where(), image.error());
        return;
    }
    const std::string file = image->path.substr(image->path.rfind('/') + 1);
    settings.name = file.substr(0, file.rfind('.'));
    settings.sheet = *image;
    settings.margin = entry["margin"].whole();
    settings.spacing = entry["spacing"].whole();
    const auto bare = Tileset::create(settings);
    for (const auto& [name, ids] : entry["tiles"].entries()) {
        for (const Value& number : ids.items()) {
            const auto id = static_cast<std::uint32_t>(number.whole());
            if (bare && !(*bare)->contains(id))
                number.fail(
                    "the sheet has only " + std::to_string((*bare)->tile_count()) + " tiles",
                    "check \"tile_size\"; tiles count from 0");
            if (!settings.tiles.try_emplace(id, TileData{name.text()}).second)
                number.fail("this tile has a name already");
        }
    }
}

void add_to_palette(Scope& scope, const Value& entry,
                    const Result<std::shared_ptr<const Tileset>>& tileset) {
    const Result<std::uint32_t> added =
        tileset ? scope.palette.add_listed(*tileset) : tileset.error();
    if (!added) scope.fail(entry.node().where(), added.error());
}

}  // namespace

void add_tileset(Scope& scope, const Value& entry) {
    if (entry.type().kind == Is::path) {
        const auto file = scope.files.map(entry.node());
        if (!file) {
            Error error = file.error();
            if (lower_case(entry.text()).ends_with(".png"))
                error.hint = "for a bare sheet, write {image: FILE, tile_size: 16}";
            scope.fail(entry.node().where(), error);
            return;
        }
        for (const auto& tileset : file->tilesets()) add_to_palette(scope, entry, tileset);
        return;
    }
    TilesetSettings settings{.tile_size = entry["tile_size"].size()};
    if (entry.has("image") == entry.has("colors")) {
        entry.fail(R"(a tileset needs either "image" or "colors")");
    } else if (entry.has("image")) {
        cut_sheet(scope, entry, settings);
    } else {
        paint_plain_sheet(entry["colors"], settings);
    }
    if (entry.has("name")) settings.name = entry["name"].text();
    if (settings.sheet) add_to_palette(scope, entry, Tileset::create(std::move(settings)));
}

}  // namespace tileloom::recipe
