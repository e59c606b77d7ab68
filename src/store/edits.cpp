#include <utility>

#include <tileloom/core/text.hpp>

#include "blocks.hpp"
#include "tables.hpp"

namespace tileloom::store {
namespace {

Tile tile_in(Row row, int column) {
    return Tile::from_word(static_cast<std::uint32_t>(row.integer(column)));
}

Status write_cell_edit(Database& database, const Renames& renames, std::int64_t edition,
                       const CellEdit& edit) {
    const auto& [layer, cell, tile] = edit;
    const Point block = block_of(cell);
    for (const auto& [old, now] : renames) {
        if (now != layer) continue;
        Status replaced = database.run(
            "DELETE FROM edits WHERE (block_y, block_x, y, x, layer) = (?, ?, ?, ?, ?)",
            {block.y, block.x, cell.y, cell.x, old});
        if (!replaced) return replaced;
    }
    return database.run("REPLACE INTO edits VALUES (?, ?, ?, ?, ?, ?, ?)",
                        {block.y, block.x, cell.y, cell.x, layer, edition, tile.word()});
}

Status write_entity_edit(Database& database, Translations& translations, std::int64_t edition,
                         const EntityEdit& edit) {
    MapObject entity = edit.entity;
    Tile tile = std::exchange(entity.tile, {});
    std::int64_t tile_edition = edition;
    const auto bytes = encode_entity(database, entity);
    if (!bytes) return bytes.error();
    // An entity whose tile is gone was loaded without one, and must get it back some day.
    const auto keep_if_gone = [&](Row row) -> Status {
        if (row.integer(0) == edition) return {};
        const auto translation = translations.from(row.integer(0));
        if (!translation) return translation.error();
        if ((**translation)(tile_in(row, 1))) return {};
        tile_edition = row.integer(0);
        tile = tile_in(row, 1);
        return {};
    };
    if (tile.empty() && entity.shape.kind == ShapeKind::tile) {
        Status kept = database.run("SELECT tile_edition, tile FROM tileloom_entities WHERE id = ?",
                                   {entity.source_id}, keep_if_gone);
        if (!kept) return kept;
    }
    const Point block = block_of(edit.cell);
    return database.run("REPLACE INTO tileloom_entities VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                        {block.y, block.x, edit.cell.y, edit.cell.x, entity.source_id, edition,
                         Blob{*bytes}, tile_edition, tile.word()});
}

Status read_cell_edits(Database& database, Translations& translations, Rect area,
                       std::vector<CellEdit>& cells) {
    const auto renames = translations.layers();
    if (!renames) return renames.error();
    const auto add_edit = [&](Row row) -> Status {
        const Point cell{row.coordinate(0), row.coordinate(1)};
        if (!area.contains(cell)) return {};
        const auto translation = translations.from(row.integer(3));
        if (!translation) return translation.error();
        const auto tile = (**translation)(tile_in(row, 4));
        if (!tile) return {};
        const auto renamed = (*renames)->find(row.bytes(2));
        cells.push_back({renamed != (*renames)->end() ? renamed->second : std::string(row.bytes(2)),
                         cell, *tile});
        return {};
    };
    return for_each_block(area, [&](Point block) {
        return database.run(
            "SELECT x, y, layer, edition, tile FROM edits WHERE block_y = ? AND block_x = ? ORDER "
            "BY y, x, layer",
            {block.y, block.x}, add_edit);
    });
}

Status read_entity_edits(Database& database, Translations& translations, Rect area,
                         std::vector<EntityEdit>& entities) {
    const auto add_edit = [&](Row row) -> Status {
        EntityEdit edit{{row.coordinate(0), row.coordinate(1)}};
        if (!area.contains(edit.cell)) return {};
        if (!decode(row.bytes(2), edit.entity))
            return database.damage("the entity at " + to_string(edit.cell) + " cannot be read");
        const auto of_shape = translations.from(row.integer(3));
        const auto of_tile = of_shape ? translations.from(row.integer(4)) : of_shape;
        if (!of_tile) return of_tile.error();
        (*of_shape)->rescale(edit.entity.shape);
        edit.entity.tile = (**of_tile)(tile_in(row, 5)).value_or(Tile{});
        entities.push_back(std::move(edit));
        return {};
    };
    return for_each_block(area, [&](Point block) {
        return database.run(
            "SELECT x, y, object, edition, tile_edition, tile FROM tileloom_entities WHERE "
            "block_y = ? AND block_x = ? ORDER BY y, x, id",
            {block.y, block.x}, add_edit);
    });
}

}  // namespace

Status write_edits(Database& database, Translations& translations, std::int64_t edition,
                   const WorldEdits& edits) {
    const auto renames = translations.layers();
    if (!renames) return renames.error();
    for (const CellEdit& edit : edits.cells) {
        if (Status written = write_cell_edit(database, **renames, edition, edit); !written)
            return written;
    }
    for (const EntityEdit& edit : edits.entities) {
        if (Status written = write_entity_edit(database, translations, edition, edit); !written)
            return written;
    }
    for (const std::string& id : edits.removed_entities) {
        Status written = database.run("REPLACE INTO removed_entities VALUES (?)", {id});
        if (written) written = database.run("DELETE FROM tileloom_entities WHERE id = ?", {id});
        if (!written) return written;
    }
    return {};
}

Status read_edits(Database& database, Translations& translations, Rect area,
                  std::span<const MapObject> entities, WorldEdits& edits) {
    const auto is_first = has_first_format(database);
    if (!is_first) return is_first.error();
    const char* const is_superseded =
        *is_first ? "SELECT 1 FROM removed_entities WHERE id = ?1"
                  : "SELECT 1 FROM removed_entities WHERE id = ?1 UNION ALL SELECT 1 FROM "
                    "tileloom_entities WHERE id = ?1";
    for (const MapObject& entity : entities) {
        const auto superseded = database.integer(is_superseded, {entity.source_id});
        if (!superseded) return superseded.error();
        if (*superseded != 0) edits.removed_entities.push_back(entity.source_id);
    }
    Status read = read_cell_edits(database, translations, area, edits.cells);
    if (!read || *is_first) return read;
    return read_entity_edits(database, translations, area, edits.entities);
}

Status find_lost_tiles(Database& database, Translations& translations,
                       std::set<std::string>& names) {
    const auto is_first = has_first_format(database);
    if (!is_first) return is_first.error();
    const auto add_if_lost = [&](Row row) -> Status {
        const auto translation = translations.from(row.integer(0));
        if (!translation) return translation.error();
        const Tile tile = tile_in(row, 1);
        if (!(**translation)(tile)) names.insert((*translation)->name_of(tile));
        return {};
    };
    Status found = database.run("SELECT DISTINCT edition, tile FROM edits", {}, add_if_lost);
    if (!found || *is_first) return found;
    return database.run("SELECT DISTINCT tile_edition, tile FROM tileloom_entities", {},
                        add_if_lost);
}

}  // namespace tileloom::store
