#include "store/edits.hpp"

#include "store/blocks.hpp"

namespace tileloom::store {

Status write_edits(Database& database, std::int64_t edition, const WorldEdits& edits) {
    for (const auto& [layer, cell, tile] : edits.cells) {
        const Point block = block_of(cell);
        Status written =
            database.run("REPLACE INTO edits VALUES (?, ?, ?, ?, ?, ?, ?)",
                         {block.y, block.x, cell.y, cell.x, layer, edition, tile.word()});
        if (!written) return written;
    }
    for (const std::string& id : edits.removed_entities) {
        Status written = database.run("REPLACE INTO removed_entities VALUES (?)", {id});
        if (!written) return written;
    }
    return {};
}

Status read_edits(Database& database, Translations& translations, Rect area,
                  std::span<const MapObject> entities, WorldEdits& edits) {
    for (const MapObject& entity : entities) {
        const auto removed =
            database.integer("SELECT 1 FROM removed_entities WHERE id = ?", {entity.source_id});
        if (!removed) return removed.error();
        if (*removed != 0) edits.removed_entities.push_back(entity.source_id);
    }
    const auto add_edit = [&](Row row) -> Status {
        const Point cell{row.coordinate(0), row.coordinate(1)};
        if (!area.contains(cell)) return {};
        const auto translation = translations.from(row.integer(3));
        if (!translation) return translation.error();
        const auto tile =
            (**translation)(Tile::from_word(static_cast<std::uint32_t>(row.integer(4))));
        if (tile) edits.cells.push_back({std::string(row.bytes(2)), cell, *tile});
        return {};
    };
    return for_each_block(area, [&](Point block) {
        return database.run(
            "SELECT x, y, layer, edition, tile FROM edits WHERE block_y = ? AND block_x = ? ORDER "
            "BY y, x, layer",
            {block.y, block.x}, add_edit);
    });
}

}  // namespace tileloom::store
