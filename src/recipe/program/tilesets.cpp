#include <algorithm>
#include <set>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/map/color_text.hpp>
#include <tileloom/map/image_names.hpp>

#include "program/sections.hpp"

namespace tileloom::recipe {
namespace {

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

void name_tiles(const Value& entry, TilesetSettings& settings) {
    std::set<std::uint32_t> named;
    const auto bare = Tileset::create(settings);
    for (const auto& [name, ids] : entry["tiles"].entries()) {
        for (const Value& number : ids.items()) {
            const auto id = static_cast<std::uint32_t>(number.whole());
            if (bare && !(*bare)->contains(id))
                number.fail(
                    "the sheet has only " + std::to_string((*bare)->tile_count()) + " tiles",
                    "check \"tile_size\"; tiles count from 0");
            if (!named.insert(id).second) number.fail("this tile has a name already");
            settings.tiles[id].class_name = name.text();
        }
    }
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
    name_tiles(entry, settings);
}

bool uses_tileset(const TileLayer& layer, std::uint32_t index) {
    return std::ranges::any_of(layer.chunks(), [&](const Chunk* chunk) {
        return std::ranges::any_of(
            chunk->tiles, [&](Tile tile) { return !tile.empty() && tile.tileset() == index; });
    });
}

/// The cells that a file's tileset is meant for, which its tiles may overhang.
Size cell_size_for(const Map& file, std::uint32_t index, bool is_isometric) {
    const TilesetSettings& tileset = file.tilesets()[index]->settings();
    const GridKind kind = file.projection().kind;
    const bool is_alike = is_isometric ? kind == GridKind::isometric || kind == GridKind::staggered
                                       : kind == GridKind::orthogonal;
    // A level of LDtk has a frame, and each of its tilesets says its own grid.
    for (const Layer& layer : file.layers()) {
        if (is_alike && !file.frame && layer.tiles() != nullptr &&
            (file.tilesets().size() == 1 || uses_tileset(*layer.tiles(), index)))
            return layer.tiles()->projection().cell_size;
    }
    return is_isometric ? tileset.isometric_grid.value_or(tileset.tile_size) : tileset.tile_size;
}

void note_cell_size(Scope& scope, const Map& file, std::uint32_t index) {
    if (!scope.cell_size)
        scope.cell_size = cell_size_for(file, index, scope.grid == GridKind::isometric);
}

void add_to_palette(Scope& scope, const Value& entry,
                    const Result<std::shared_ptr<const Tileset>>& tileset) {
    const Result<std::uint32_t> added =
        tileset ? scope.palette.add_listed(*tileset) : tileset.error();
    if (!added) scope.fail(entry.node().where(), added.error());
    if (added && !scope.cell_size) scope.cell_size = (*tileset)->settings().tile_size;
}

void take_from_file(Scope& scope, const Value& entry) {
    std::optional<std::string> level;
    if (entry.has("level")) level = entry["level"].text();
    const auto file = scope.files.map(entry["from"].node(), level);
    if (!file) {
        scope.fail(entry["from"].node().where(), file.error());
        return;
    }
    const TilesetList& offered = file->tilesets();
    const std::string wanted = entry["tileset"].text();
    const auto index = entry.has("tileset") ? offered.index_of(wanted) : 0;
    if (!index || offered.empty()) {
        entry.fail("the file has no tileset " + in_quotes(wanted),
                   suggest(wanted, names_of(offered, &Tileset::name)));
        return;
    }
    note_cell_size(scope, *file, *index);
    if (entry.has("name") || entry.has("tiles")) {
        TilesetSettings renamed = offered[*index]->settings();
        if (entry.has("name")) renamed.name = entry["name"].text();
        name_tiles(entry, renamed);
        add_to_palette(scope, entry, Tileset::create(std::move(renamed)));
    } else {
        add_to_palette(scope, entry, offered[*index]);
    }
}

}  // namespace

Color read_color(const Value& value) {
    const auto color = parse_color(value.text());
    if (!color)
        value.fail(R"(a colour such as "#4a8f3c" or "olive" is needed here, not )" +
                   in_quotes(value.text()));
    return color.value_or(white);
}

void add_tileset(Scope& scope, const Value& entry) {
    if (entry.type().kind == Is::path) {
        const auto file = scope.files.map(entry.node(), {});
        if (!file) {
            Error error = file.error();
            if (is_image_name(entry.text()))
                error.hint = "for a bare sheet, write {image: FILE, tile_size: 16}";
            scope.fail(entry.node().where(), error);
            return;
        }
        if (!file->tilesets().empty()) note_cell_size(scope, *file, 0);
        for (const auto& tileset : file->tilesets()) add_to_palette(scope, entry, tileset);
        return;
    }
    using Keys = std::vector<std::string_view>;
    TilesetSettings settings{.tile_size = entry["tile_size"].size()};
    if (std::ranges::count_if(std::array{"image", "colors", "from"},
                              [&](const char* key) { return entry.has(key); }) != 1) {
        entry.fail(R"(a tileset needs either "image" or "colors" or "from")");
    } else if (entry.has("from")) {
        entry.refuse(Keys{"tile_size", "margin", "spacing"}, R"(does nothing beside "from")");
        take_from_file(scope, entry);
    } else if (entry.has("image")) {
        entry.refuse(Keys{"level", "tileset"}, R"(does nothing beside "image")");
        cut_sheet(scope, entry, settings);
    } else {
        entry.refuse(Keys{"level", "tileset", "margin", "spacing", "tiles"},
                     R"(does nothing beside "colors")");
        paint_plain_sheet(entry["colors"], settings);
    }
    if (entry.has("name")) settings.name = entry["name"].text();
    if (settings.sheet) add_to_palette(scope, entry, Tileset::create(std::move(settings)));
}

}  // namespace tileloom::recipe
