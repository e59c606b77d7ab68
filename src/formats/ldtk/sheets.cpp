#include "ldtk/sheets.hpp"

#include <fmt/core.h>

#include <tileloom/formats/extension.hpp>

#include "json/members.hpp"
#include "json/printer.hpp"
#include "json/properties.hpp"

namespace tileloom::formats::ldtk {
namespace {

json::Object geometry_of(const SheetGrid& grid) {
    return {{"__cWid", grid.cells().width}, {"__cHei", grid.cells().height},
            {"pxWid", grid.image.width},    {"pxHei", grid.image.height},
            {"tileGridSize", grid.side},    {"spacing", grid.spacing},
            {"padding", grid.padding}};
}

SheetGrid grid_in(const json::Object& definition) {
    const auto at = [&](std::string_view key, std::int32_t fallback) {
        return static_cast<std::int32_t>(whole_at(definition, key, fallback));
    };
    return {{at("pxWid", 0), at("pxHei", 0)},
            at("tileGridSize", 16),
            at("padding", 0),
            at("spacing", 0)};
}

std::optional<SheetTile> cut_from(Uid uid, const SheetGrid& grid, Rect source) {
    const std::optional<Point> cell = grid.cell_at(source.origin());
    if (!cell || !Rect::at({}, grid.cells()).contains(*cell)) return {};
    if (source.size() != Size{grid.side, grid.side} || grid.cells().area() > INT32_MAX) return {};
    return SheetTile{uid, cell->y * grid.cells().width + cell->x, source};
}

bool editor_opens(const std::string& path) {
    const std::string extension = extension_of(path_from_utf8(path));
    return extension != ".bmp" && extension != ".tga";
}

}  // namespace

Sheets::Sheets(std::span<const Map> maps, Draft& draft) : draft_(draft) {
    std::set<const Tileset*> seen;
    for (const Map& map : maps) {
        for (const auto& tileset : map.tilesets()) {
            if (seen.insert(tileset.get()).second) tilesets_.push_back(tileset.get());
        }
    }
    for (const Tileset* tileset : tilesets_) adopt(*tileset);
}

void Sheets::adopt(const Tileset& tileset) {
    const TilesetSettings& settings = tileset.settings();
    if (const auto* notes = draft_.kept(settings.notes)) {
        own_[&tileset] = {whole_at(notes->members, "uid"), grid_in(notes->members)};
        return;
    }
    report_losses(tileset);
    if (!settings.sheet || settings.sheet->path.empty() || settings.sheet->size.empty()) return;
    if (settings.tile_size.width != settings.tile_size.height) return;
    const ImageSource& image = *settings.sheet;
    const bool faithful = !image.color_key && editor_opens(image.path);
    if (faithful || !image.pixels) {
        define_own(tileset,
                   {image.size, settings.tile_size.width, settings.margin, settings.spacing},
                   faithful);
    }
}

/// The maps of a world may each have loaded the same tileset.
void Sheets::define_own(const Tileset& tileset, const SheetGrid& grid, bool faithful) {
    json::Object members = geometry_of(grid);
    json::set(members, "relPath", draft_.saving.reference_to(tileset.settings().sheet->path));
    for (const auto& [id, data] : tileset.settings().tiles) {
        const auto tile =
            tileset.contains(id) ? cut_from(0, grid, tileset.picture(id).source) : std::nullopt;
        if (tile) describe_tile(tileset, id, tile->id, members);
    }
    const auto [known, is_new] = by_content_.try_emplace(json::to_text(members) + tileset.name());
    if (is_new) {
        const std::string name = tileset.name().empty() ? "Tileset" : tileset.name();
        known->second = {whole_at(draft_.define(draft_.tilesets, "tilesets", name, members), "uid"),
                         grid};
    }
    own_[&tileset] = {known->second.uid, grid, faithful};
}

void Sheets::describe_tile(const Tileset& tileset, std::uint32_t id, std::int32_t written_id,
                           json::Object& definition) {
    const TileData* data = tileset.data(id);
    if (data == nullptr || (data->properties.empty() && data->class_name.empty())) return;
    std::optional<std::string> text = data->properties.get<std::string>(custom_data_property);
    if (!text || data->properties.size() > 1 || !data->class_name.empty()) {
        json::Object members = json::to_json(data->properties, draft_.saving.references());
        if (!data->class_name.empty()) members.insert(members.begin(), {"class", data->class_name});
        text = json::to_text(members);
        draft_.saving.lose(
            "the classes and properties of tiles become JSON text in custom data",
            "tile " + std::to_string(id) + " of " + place_named("tileset", tileset.name()));
    }
    list_at(definition, "customData")
        .emplace_back(json::Object{{"tileId", written_id}, {"data", *text}});
}

void Sheets::report_losses(const Tileset& tileset) {
    const TilesetSettings& settings = tileset.settings();
    const std::string place = place_named("tileset", tileset.name());
    const auto lose_if = [&](bool present, const char* kind) {
        if (present) draft_.saving.lose(kind, place);
    };
    const auto any_tile = [&](auto has) {
        return std::ranges::any_of(settings.tiles,
                                   [&](const auto& tile) { return has(tile.second); });
    };
    lose_if(!settings.properties.empty() || !settings.class_name.empty(),
            "LDtk's tilesets have no class or properties");
    lose_if(!settings.terrain_sets.empty() || settings.allowed_turns != AllowedTurns(),
            "LDtk has no terrain sets");
    lose_if(any_tile([](const TileData& tile) { return !tile.animation.empty(); }),
            "LDtk has no animated tiles");
    lose_if(any_tile([](const TileData& tile) { return !tile.collision.empty(); }),
            "LDtk's tiles have no collision shapes");
    lose_if(any_tile([](const TileData& tile) { return tile.probability != 1; }),
            "LDtk's tiles have no probabilities");
    draft_.lose_notes(settings.notes, place);
    if (settings.sheet) draft_.lose_notes(settings.sheet->notes, place);
    for (const auto& [id, tile] : settings.tiles) draft_.lose_notes(tile.notes, place);
}

std::optional<SheetTile> Sheets::in_place(const Tileset& tileset, std::uint32_t id,
                                          bool last_resort) {
    const auto found = own_.find(&tileset);
    if (found == own_.end() || !(found->second.faithful || last_resort)) return {};
    return cut_from(found->second.uid, found->second.grid, tileset.picture(id).source);
}

SheetTile Sheets::packed(const Tileset& tileset, std::uint32_t id, const Affine& placing,
                         std::int32_t side) {
    auto& [sheet, definition] =
        packings_.try_emplace(side, Packing{PackedSheet(side)}).first->second;
    if (!definition) {
        const std::string name =
            own_.contains(&tileset) ? tileset.name() + "_packed" : tileset.name();
        definition =
            &draft_.define(draft_.tilesets, "tilesets", name.empty() ? "Tileset" : name, {});
    }
    if (packed_.insert(&tileset).second) {
        draft_.saving.lose(
            "tiles that LDtk cannot turn, cut or colour-key are drawn into a new sheet beside the "
            "project, under new ids",
            place_named("tileset", tileset.name()));
    }
    const std::size_t before = sheet.size();
    const std::int32_t slot = sheet.add(tileset.picture(id), placing);
    if (sheet.size() > before) describe_tile(tileset, id, slot, *definition);
    const SheetGrid grid = sheet.grid();
    return {whole_at(*definition, "uid"), slot,
            Rect::at(grid.corner_of(grid.cell_of(slot)), {side, side})};
}

SheetTile Sheets::stand_in(const Tileset& tileset, std::uint32_t id, std::int32_t side) {
    if (const auto tile = in_place(tileset, id, true)) return *tile;
    const auto [known, is_new] = imageless_.try_emplace(&tileset);
    auto& [uid, grid, faithful] = known->second;
    if (is_new) {
        // The side is limited so that the most ids, in these rows, still fit the image.
        constexpr std::int32_t columns = 256;
        side = std::min(side, PackedSheet::max_side);
        // A sheet of unknown size has every id, which is more than can be read back.
        constexpr std::int32_t most_rows = Tile::max_id / (columns + 1) - 1;
        const std::int32_t rows = std::min(cells_across(tileset.id_limit(), columns), most_rows);
        grid = {{columns * side, rows * side}, side};
        uid = whole_at(
            draft_.define(draft_.tilesets, "tilesets", tileset.name(), geometry_of(grid)), "uid");
        draft_.saving.lose(
            "a tileset that LDtk cannot cut, and whose pixels are not loaded or are "
            "too large, is written with no image",
            place_named("tileset", tileset.name()));
    }
    return {uid, static_cast<std::int32_t>(id),
            Rect::at(grid.corner_of(grid.cell_of(id)), {grid.side, grid.side})};
}

std::optional<SheetTile> Sheets::show(const Tileset& tileset, Tile tile) {
    const TilePicture picture = tileset.picture(tile.id());
    const Orientation turn = tile.orientation();
    const std::int32_t side = std::max(picture.source.width, picture.source.height);
    const bool can_pack = picture.image->pixels && side > 0 && side <= PackedSheet::max_side;
    auto own = in_place(tileset, tile.id(), !can_pack);
    if (!can_pack || (own && turn == Orientation())) return own;

    const Size size = turn.apply(picture.source.size());
    const Affine flips{{turn.flip_x ? -1.0 : 1.0, 0},
                       {0, turn.flip_y ? -1.0 : 1.0},
                       to_vec2(Point{turn.flip_x ? size.width : 0, turn.flip_y ? size.height : 0})};
    SheetTile slot = packed(tileset, tile.id(),
                            turn.transpose ? Affine{{0, 1}, {1, 0}}.then(flips) : flips, side);
    slot.source = Rect::at(slot.source.origin(), size);
    return slot;
}

std::optional<SheetTile> Sheets::show(const Map& map, const TileRef& reference) {
    if (const auto index = map.tilesets().index_of(reference.tileset)) {
        const auto found = own_.find(map.tilesets()[*index].get());
        if (found == own_.end()) return {};
        return SheetTile{.tileset = found->second.uid, .source = reference.source};
    }
    const json::Object* definition = find_definition(draft_.tilesets, reference.tileset);
    if (!definition) return {};
    return SheetTile{.tileset = whole_at(*definition, "uid"), .source = reference.source};
}

Status Sheets::finish() {
    for (const Tileset* tileset : tilesets_) {
        if (own_.contains(tileset) || imageless_.contains(tileset) || packed_.contains(tileset))
            continue;
        draft_.saving.lose("an unused tileset that LDtk cannot cut is left out",
                           place_named("tileset", tileset->name()));
    }
    for (auto& [side, packing] : packings_) {
        const auto path = draft_.saving.companions.save(
            sibling_of(draft_.saving.path, fmt::format("tiles{}", side), ".png"),
            std::bind_front(&PackedSheet::write, &packing.sheet));
        if (!path) return path.error();
        assign(*packing.definition, geometry_of(packing.sheet.grid()));
        json::set(*packing.definition, "relPath", to_utf8(path->filename()));
    }
    return {};
}

}  // namespace tileloom::formats::ldtk
