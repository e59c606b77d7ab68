#include "ldtk/read/tilesets.hpp"

#include <set>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>

#include "ldtk/editor_text.hpp"

namespace tileloom::formats::ldtk {
namespace {

constexpr std::int64_t most_blank_pixels = std::int64_t{4096} * 4096;

}  // namespace

SheetGrid read_sheet_grid(json::Fields& definition) {
    constexpr std::int32_t most = Projection::max_cell_side;
    return {.image = {definition.integer("pxWid", 0, 0, max_pixel),
                      definition.integer("pxHei", 0, 0, max_pixel)},
            .side = definition.integer("tileGridSize", 16, 1, most),
            .padding = definition.integer("padding", 0, 0, most),
            .spacing = definition.integer("spacing", 0, 0, most)};
}

TilesetSource::TilesetSource(json::Fields definition, std::string enum_name,
                             std::shared_ptr<const ProjectNotes> project, Loading& loading)
    : definition_(std::move(definition)),
      enum_name_(std::move(enum_name)),
      project_(std::move(project)),
      loading_(&loading),
      name_(project_->annex.name_of(
          NameKind::tileset, definition_.text("identifier", "Tileset" + definition_.text("uid")))) {
    sheet_->uid = definition_.whole("uid", 0, INT64_MIN, INT64_MAX);
    sheet_->declared = read_sheet_grid(definition_);
    image_.size = sheet_->declared.image;
    if (!definition_.has("embedAtlas"))
        image_.path = resolve_path(definition_.source(), definition_.text("relPath"));
}

void TilesetSource::offer_to(Map& map) {
    load();
    if (sheet_->whole) index_in(map, sheet_->whole);
}

std::optional<TilesetSource::Found> TilesetSource::find(const LayerTile& tile,
                                                        const json::Fields& entry, Map& map) {
    load();
    definition_.check("relPath", sheet_->image_status);
    if (entry.failed()) return {};
    if (!has_file() && loading_->options.images && !std::exchange(warned_, true)) {
        loading_->warnings.push_back(definition_.source().warning(
            definition_.value().offset,
            "tileset " + in_quotes(name_) + " has no image file, so its tiles are blank"));
    }
    const std::optional<Point> cell = sheet_->cell_of(tile.id, tile.source);
    const Size size = cell ? sheet_->visible_part(*cell).size() : Size();
    if (!cell || size.empty()) {
        entry.fail("t", fmt::format("tileset {}, with an image of {}, has no tile {} at {}",
                                    in_quotes(name_), to_string(image_.size), tile.id,
                                    to_string(tile.source)));
        return {};
    }
    const auto index = index_in(map, sheet_->is_whole(*cell) ? sheet_->whole : sheet_->cut_off);
    if (!index) return {};
    return Found{
        Tile::pack(sheet_->id_of(*cell), *index, {tile.flip_x, tile.flip_y}).value_or(Tile()),
        size};
}

void TilesetSource::load() {
    if (std::exchange(loaded_, true)) return;
    if (has_file()) {
        sheet_->image_status = loading_->load_image(image_, definition_.locate("relPath"));
        if (loading_->options.images && !image_.pixels) {
            sheet_->image_warning = {
                .where = definition_.locate("relPath"),
                .message = fmt::format("cannot read {}, the image of tileset {}",
                                       in_quotes(image_.path), in_quotes(name_)),
                .severity = Severity::warning};
        }
    } else if (loading_->options.images && image_.size.area() <= most_blank_pixels) {
        // So that the editor's built-in icons do not stop the rest from being drawn.
        sheet_->image_status = loading_->spend_cells(image_.size.area());
        if (sheet_->image_status) image_.pixels = std::make_shared<const Image>(image_.size);
    }
    sheet_->image = image_.size;
    const auto whole_along = [&](std::int64_t length) {
        return cells_across(length - sheet_->declared.padding - side() + 1,
                            sheet_->declared.pitch());
    };
    sheet_->whole_cells = {whole_along(image_.size.width), whole_along(image_.size.height)};
    if (Size{sheet_->whole_cells.width + 1, sheet_->whole_cells.height + 1}.area() > Tile::max_id) {
        definition_.fail("tileGridSize", fmt::format("tileset {} has over {} tiles",
                                                     in_quotes(name_), Tile::max_id));
        return;
    }
    if (image_.size.empty()) sheet_->whole_cells = {Tile::max_id + 1, 1};

    const auto notes = std::make_shared<PartNotes>();
    notes->project = project_;
    notes->members = copy_without(definition_.value(), {"cachedPixelData"});
    TilesetSettings whole{.name = name_,
                          .sheet = image_,
                          .tile_size = {side(), side()},
                          .margin = sheet_->declared.padding,
                          .spacing = sheet_->declared.spacing,
                          .notes = notes};
    TilesetSettings cut_off{.name = name_ + " (cut off)", .tile_size = whole.tile_size};
    cut_off.notes = notes;
    const auto add_cut_off = [&](Point cell) {
        const Rect part = sheet_->visible_part(cell);
        if (!part.empty()) cut_off.tiles[sheet_->id_of(cell)] = {.image = image_, .source = part};
    };
    if (!image_.size.empty()) {
        for (std::int32_t x = 0; x <= sheet_->whole_cells.width; ++x)
            add_cut_off({x, sheet_->whole_cells.height});
        for (std::int32_t y = 0; y < sheet_->whole_cells.height; ++y)
            add_cut_off({sheet_->whole_cells.width, y});
    }
    read_tile_data(whole, cut_off);
    if (!sheet_->whole_cells.empty()) sheet_->whole = create(std::move(whole));
    sheet_->cut_off = create(std::move(cut_off));
}

void TilesetSource::read_tile_data(TilesetSettings& whole, TilesetSettings& cut_off) {
    Properties stale;  // The editor keeps the data of tiles that the image no longer has.
    const auto properties_of = [&](std::int64_t id) -> Properties& {
        if (id < 0 || id >= sheet_->declared.cells().area()) return stale;
        const Point cell = sheet_->declared.cell_of(id);
        if (sheet_->visible_part(cell).empty()) return stale;
        return (sheet_->is_whole(cell) ? whole : cut_off).tiles[sheet_->id_of(cell)].properties;
    };
    std::map<std::int64_t, PropertyList> tags_by_id;
    std::set<std::pair<std::int64_t, std::string>> seen;
    for (const json::Value& item : definition_.array("enumTags")) {
        json::Fields tag = definition_.nested(item);
        const std::string name =
            project_->annex.name_of(NameKind::enum_value, tag.text("enumValueId"));
        for (const json::Value& tile : tag.array("tileIds")) {
            const std::int64_t id = json::whole_in(tile).value_or(-1);
            if (seen.emplace(id, name).second)
                tags_by_id[id].push_back({.value = name, .type_name = enum_name_});
        }
    }
    for (auto& [id, list] : tags_by_id)
        properties_of(id).set({enum_name_, std::move(list), enum_name_});
    for (const json::Value& item : definition_.array("customData")) {
        json::Fields custom = definition_.nested(item);
        properties_of(custom.integer("tileId", -1))
            .set({std::string(custom_data_property), unguard_text(custom.text("data"))});
    }
    PropertyList tags;
    for (const json::Value& tag : definition_.array("tags")) {
        if (const auto* text = tag.as<std::string>()) tags.push_back({.value = *text});
    }
    if (!tags.empty()) whole.properties.set({std::string(tags_property), std::move(tags)});
}

std::shared_ptr<const Tileset> TilesetSource::create(TilesetSettings settings) const {
    // An image that was missing for one level may be there for the next, with other tiles.
    const std::string key = fmt::format("{} {} {} {}", definition_.value().offset, settings.name,
                                        to_string(image_.size), image_.pixels != nullptr);
    auto tileset = Tileset::create(std::move(settings));
    if (!definition_.check({}, tileset)) return nullptr;
    return loading_->shared->tilesets.share(key, *std::move(tileset));
}

std::optional<std::uint32_t> TilesetSource::index_in(
    Map& map, const std::shared_ptr<const Tileset>& tileset) const {
    const auto known = std::ranges::find(map.tilesets(), tileset);
    if (known != map.tilesets().end())
        return static_cast<std::uint32_t>(known - map.tilesets().begin());
    const auto index = map.add_tileset(tileset);
    if (!definition_.check("identifier", index)) return {};
    return *index;
}

}  // namespace tileloom::formats::ldtk
