#include "ldtk/draft/sheets.hpp"

#include <fmt/core.h>

#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/printer.hpp>
#include <tileloom/files/json/properties.hpp>

#include "ldtk/editor_text.hpp"

namespace tileloom::formats::ldtk {
namespace {

json::Object geometry_of(const SheetGrid& grid) {
    return {{"__cWid", grid.cells().width}, {"__cHei", grid.cells().height},
            {"pxWid", grid.image.width},    {"pxHei", grid.image.height},
            {"tileGridSize", grid.side},    {"spacing", grid.spacing},
            {"padding", grid.padding}};
}

std::optional<SheetTile> cut_from(Uid uid, const SheetGrid& grid, Rect source) {
    const std::optional<Point> cell = grid.cell_at(source.origin());
    if (!cell || !Rect::at({}, grid.cells()).contains(*cell)) return {};
    if (source.size() != Size{grid.side, grid.side} || grid.cells().area() > INT32_MAX) return {};
    return SheetTile{uid, cell->y * grid.cells().width + cell->x, source};
}

}  // namespace

Sheets::Sheets(std::span<const Map> maps, Draft& draft, Repeats known)
    : draft_(draft), images_(draft.saving), repeats_(std::move(known)) {
    std::set<const Tileset*> seen;
    for (const Map& map : maps) {
        const auto* notes = draft.kept<LevelNotes>(map.notes);
        for (const auto& tileset : map.tilesets()) {
            if (notes != nullptr && notes->is_fitted) fitted_.insert(tileset.get());
            if (seen.insert(tileset.get()).second) tilesets_.push_back(tileset.get());
        }
    }
    for (const Tileset* tileset : tilesets_) adopt(*tileset);
}

void Sheets::adopt(const Tileset& tileset) {
    const TilesetSettings& settings = tileset.settings();
    if (const auto* notes = draft_.kept(settings.notes)) {
        const Uid uid = whole_at(notes->members, "uid");
        own_[&tileset] = {uid, sheet_grid_of(notes->members)};
        json::Object* definition = draft_.tilesets.find(uid);
        const std::optional<ImageSource>& sheet = settings.sheet;
        if (definition != nullptr && sheet && !sheet->path.empty() && images_.needs_copy(*sheet))
            json::set(*definition, "relPath", *reference_to(*sheet));
        return;
    }
    const SheetGrid grid{settings.sheet ? settings.sheet->size : Size(), settings.tile_size.width,
                         settings.margin, settings.spacing};
    const bool can_cut = !grid.image.empty() && grid.side == settings.tile_size.height;
    if (can_cut && fitted_.contains(&tileset) && match_by_image(tileset, grid)) return;
    report_losses(tileset);
    if (can_cut) define_own(tileset, grid);
}

bool Sheets::match_by_image(const Tileset& tileset, const SheetGrid& grid) {
    const ImageSource& image = *tileset.settings().sheet;
    const std::optional<std::string> path = images_.reference_to(image);
    const std::filesystem::path folder = draft_.saving.path.parent_path();
    for (const json::Object& definition : draft_.tilesets.list()) {
        const SheetGrid own = sheet_grid_of(definition);
        const std::string own_path = text_at(definition, "relPath");
        std::error_code ignored;
        if (!path || own.side != grid.side || own.padding != grid.padding ||
            own.spacing != grid.spacing ||
            (own_path != *path && !equivalent(folder / path_from_utf8(own_path),
                                              folder / path_from_utf8(*path), ignored)))
            continue;
        own_[&tileset] = {whole_at(definition, "uid"), own};
        return true;
    }
    return false;
}

std::optional<std::string> Sheets::reference_to(const ImageSource& image) {
    if (auto path = images_.reference_to(image)) return path;
    if (image.path.empty()) return {};
    draft_.saving.lose("an image that LDtk cannot decode or colour-key has no pixels to copy",
                       place_named("image", image.path));
    return draft_.saving.reference_to(image.path);
}

/// A level may have any of the project's tilesets, and a map cannot have two of one name.
json::Object& Sheets::define(const std::string& name, json::Object members) {
    Identifiers& identifiers = draft_.identifiers;
    std::string unique = name;
    while (identifiers.has_name(NameKind::tileset, unique) ||
           (unique != name && identifiers.is_reserved(NameKind::tileset, unique)))
        unique = numbered(name, ++numbers_tried_[name]);
    return draft_.tilesets.add(draft_.new_definition(
        "tilesets", identifiers.fresh(NameKind::tileset, unique), unique, std::move(members)));
}

/// The maps of a world may each have loaded the same tileset.
void Sheets::define_own(const Tileset& tileset, const SheetGrid& grid) {
    const ImageSource& image = *tileset.settings().sheet;
    const std::optional<std::string> path = reference_to(image);
    if (!path) return;
    const bool faithful = images_.reference_to(image).has_value();
    json::Object members = geometry_of(grid);
    json::set(members, "relPath", *path);
    for (const auto& [id, data] : tileset.settings().tiles) {
        const auto tile =
            tileset.contains(id) ? cut_from(0, grid, tileset.picture(id).source) : std::nullopt;
        if (tile) describe_tile(tileset, id, tile->id, members);
    }
    const auto [known, is_new] = by_content_.try_emplace(json::to_text(members) + tileset.name());
    if (is_new) known->second = {whole_at(define(tileset.name(), members), "uid"), grid};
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
        text = stable_json(members);
        draft_.saving.lose(
            "the classes and properties of tiles become JSON text in custom data",
            "tile " + std::to_string(id) + " of " + place_named("tileset", tileset.name()));
    }
    list_at(definition, "customData")
        .emplace_back(
            json::Object{{"tileId", written_id}, {"data", guard_text(*text, TextPlace::note)}});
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
    const auto repeat = repeats_.find(side);
    if (repeat != repeats_.end()) definition = draft_.tilesets.find(repeat->second);
    if (!definition) {
        const std::string name =
            own_.contains(&tileset) ? tileset.name() + "_packed" : tileset.name();
        definition = &define(name, {});
    }
    if (packed_.insert(&tileset).second) {
        draft_.saving.lose(
            "tiles that LDtk cannot turn or cut are drawn into a new sheet beside the "
            "project, under new ids",
            place_named("tileset", tileset.name()));
    }
    const std::size_t before = sheet.size();
    const std::int32_t slot = sheet.add(tileset.picture(id), placing);
    if (sheet.size() > before && repeat == repeats_.end())
        describe_tile(tileset, id, slot, *definition);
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
        uid = whole_at(define(tileset.name(), geometry_of(grid)), "uid");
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
    Identifiers& identifiers = draft_.identifiers;
    if (!identifiers.has_name(NameKind::tileset, reference.tileset)) return {};
    const json::Object* definition =
        draft_.tilesets.find(identifiers.of(NameKind::tileset, reference.tileset));
    if (!definition) return {};
    return SheetTile{.tileset = whole_at(*definition, "uid"), .source = reference.source};
}

Status Sheets::finish() {
    if (!images_.status()) return images_.status();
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
        for (const json::Object& other : draft_.tilesets.list()) {
            if (text_at(other, "relPath") == to_utf8(path->filename()))
                repeats_.emplace(side, whole_at(other, "uid"));
        }
        assign(*packing.definition, geometry_of(packing.sheet.grid()));
        json::set(*packing.definition, "relPath", to_utf8(path->filename()));
    }
    return {};
}

}  // namespace tileloom::formats::ldtk
