#include <set>

#include <fmt/format.h>

#include <tileloom/core/text.hpp>
#include <tileloom/map/color_text.hpp>

#include "tiled/syntax/stand_ins.hpp"
#include "tiled/write/parts.hpp"

namespace tileloom::formats::tiled {
namespace {

std::int64_t icon_id(std::optional<std::uint32_t> icon) {
    return icon ? std::int64_t{*icon} : -1;
}

json::Value write_pattern(const TerrainPattern& pattern, const Writing& writing) {
    if (writing.is_json()) return json::Numbers(pattern.begin(), pattern.end());
    return fmt::format("{}", fmt::join(pattern, ","));
}

json::Object write_terrain_set(const TerrainSet& set, std::int32_t columns, Writing& writing) {
    Entry entry(writing, set.notes, "terrain set " + in_quotes(set.name));
    entry.set("name", set.name);
    entry.set_unless(set.class_name.empty(), "class", set.class_name);
    entry.set("type", terrain_kinds[static_cast<std::size_t>(set.kind)]);
    entry.set("tile", icon_id(set.icon));
    entry.set_properties(with_colorless_tiles(set, columns), set.class_name);
    json::Array colors;
    for (const TerrainColor& color : set.colors) {
        Entry one(writing, color.notes, entry.place());
        one.set("name", color.name);
        one.set_unless(color.class_name.empty(), "class", color.class_name);
        one.set("color", spell_color(color.color));
        one.set("tile", icon_id(color.icon));
        one.set("probability", color.probability);
        one.set_properties(color.properties, color.class_name);
        colors.emplace_back(one.finish());
    }
    json::Array tiles;
    for (const TerrainTile& tile : set.tiles) {
        Entry one(writing, tile.notes, entry.place());
        one.set("tileid", tile.id);
        one.set("wangid", write_pattern(tile.pattern, writing));
        tiles.emplace_back(one.finish());
    }
    entry.set("colors", std::move(colors));
    entry.set("wangtiles", std::move(tiles));
    return entry.finish();
}

void write_collision(const TileData& tile, Entry& entry) {
    const auto* notes = notes_as<TileNotes>(tile.notes);
    if (tile.collision.empty() && !entry.had("objectgroup")) return;
    Entry group(entry.writing(), notes ? notes->collision_group : nullptr, entry.place());
    group.set("type", "objectgroup");
    if (entry.writing().is_json()) {
        for (const json::Member& usual :
             json::Object{{"name", ""}, {"opacity", 1}, {"visible", true}, {"x", 0}, {"y", 0}})
            group.default_to(usual.key, usual.value);
    }

    json::Array objects;
    objects.reserve(tile.collision.size());
    for (const MapObject& shape : tile.collision)
        objects.emplace_back(write_object(shape, nullptr, {}, entry.writing()));
    group.set("objects", std::move(objects));
    // "draworder" goes last, as a kept member would, so that a second round trip gives the same
    // file.
    if (!entry.had("objectgroup")) group.set("draworder", "index");
    entry.set("objectgroup", group.finish());
}

json::Object write_tile(std::uint32_t id, const TileData& tile, const Entry& tileset) {
    Entry entry(tileset.writing(), tile.notes,
                "tile " + std::to_string(id) + " of " + tileset.place());
    entry.set("id", id);
    entry.set_class_or_type(tile.class_name, false);
    entry.set_unless(tile.probability == 1, "probability", tile.probability);
    if (const auto& source = tile.source) {
        entry.set("x", source->x);
        entry.set("y", source->y);
        entry.set("width", source->width);
        entry.set("height", source->height);
    }
    if (tile.image) entry.set_image(*tile.image);
    entry.set_properties(tile.properties, tile.class_name);
    write_collision(tile, entry);
    json::Array frames;
    for (const Frame& frame : tile.animation) {
        Entry one(entry.writing(), frame.notes, entry.place());
        one.set("tileid", frame.id);
        one.set("duration", frame.milliseconds);
        frames.emplace_back(one.finish());
    }
    if (!frames.empty()) entry.set("animation", std::move(frames));
    return entry.finish();
}

json::Array write_tiles(const Tileset& tileset, const TilesetNotes& notes, const Entry& entry) {
    std::vector<std::uint32_t> order = notes.tile_order;
    for (const auto& [id, tile] : tileset.settings().tiles) order.push_back(id);
    std::set<std::uint32_t> written;
    json::Array tiles;
    for (const std::uint32_t id : order) {
        const TileData* tile = tileset.data(id);
        if (tile != nullptr && written.insert(id).second)
            tiles.emplace_back(write_tile(id, *tile, entry));
    }
    return tiles;
}

void write_cutting(const Tileset& tileset, Entry& entry) {
    const TilesetSettings& settings = tileset.settings();
    const Size tile = settings.tile_size.empty() ? tileset.largest_tile() : settings.tile_size;
    entry.set("tilewidth", tile.width);
    entry.set("tileheight", tile.height);
    entry.expect_unless(settings.spacing == 0, "spacing", settings.spacing);
    entry.expect_unless(settings.margin == 0, "margin", settings.margin);
    if (settings.sheet) entry.set_image(*settings.sheet);
    if (settings.sheet && tileset.columns() == 0) return;

    const auto* image = settings.sheet ? notes_as<ImageNotes>(settings.sheet->notes) : nullptr;
    if (image) {
        entry.default_to("tilecount", tileset.tile_count());
        entry.default_to("columns", tileset.columns());
        return;
    }
    entry.set("tilecount", tileset.tile_count());
    if (!settings.sheet) {
        entry.default_to("columns", 0);
        return;
    }
    entry.set("columns", tileset.columns());
    const std::int64_t room =
        std::int64_t{settings.sheet->size.width} - settings.margin + settings.spacing;
    if (room / (std::int64_t{tile.width} + settings.spacing) != tileset.columns())
        entry.lose("Tiled cuts a sheet into all the columns that fit, and will show other tiles");
}

void write_presentation(const TilesetSettings& settings, const TilesetNotes& notes, Entry& entry) {
    entry.set_unless(notes.alignment == 0, "objectalignment", alignments[notes.alignment]);
    entry.set_unless(!settings.fit_to_cell, "tilerendersize",
                     render_sizes[settings.fit_to_cell ? 1 : 0]);
    entry.set_unless(!settings.keep_aspect, "fillmode", fill_modes[settings.keep_aspect ? 1 : 0]);

    Entry offset(entry.writing(), notes.offset, entry.place());
    offset.set("x", settings.draw_offset.x);
    offset.set("y", settings.draw_offset.y);
    entry.set_unless(settings.draw_offset == Point{}, "tileoffset", offset.finish());

    Entry turns(entry.writing(), notes.turns, entry.place());
    turns.set("hflip", settings.allowed_turns.flip_x);
    turns.set("vflip", settings.allowed_turns.flip_y);
    turns.set("rotate", settings.allowed_turns.rotate);
    turns.set("preferuntransformed", settings.allowed_turns.prefer_unturned);
    entry.set_unless(settings.allowed_turns == AllowedTurns{}, "transformations", turns.finish());

    if (const auto& grid = settings.isometric_grid) {
        entry.set("grid", json::Object{{"orientation", "isometric"},
                                       {"width", grid->width},
                                       {"height", grid->height}});
    }
}

}  // namespace

json::Object write_tileset(const Tileset& tileset, std::optional<std::uint32_t> first_gid,
                           Writing& writing) {
    const TilesetSettings& settings = tileset.settings();
    const TilesetNotes none;
    const auto* found = notes_as<TilesetNotes>(settings.notes);
    const TilesetNotes& notes = found ? *found : none;

    Entry entry(writing, settings.notes, "tileset " + in_quotes(settings.name));
    if (first_gid) {
        entry.set("firstgid", *first_gid);
    } else {
        entry.set("type", "tileset");
        entry.set_version();
    }
    entry.set("name", settings.name == notes.read_name ? notes.name : settings.name);
    entry.set_unless(settings.class_name.empty(), "class", settings.class_name);
    write_cutting(tileset, entry);
    write_presentation(settings, notes, entry);
    entry.set_properties(settings.properties, settings.class_name);
    // Phaser fails on a collection without the list.
    if (!settings.tiles.empty() || !settings.sheet)
        entry.set("tiles", write_tiles(tileset, notes, entry));
    json::Array sets;
    sets.reserve(settings.terrain_sets.size());
    for (const TerrainSet& set : settings.terrain_sets)
        sets.emplace_back(write_terrain_set(set, tileset.columns(), writing));
    if (!sets.empty()) entry.set("wangsets", std::move(sets));
    return entry.finish();
}

}  // namespace tileloom::formats::tiled
