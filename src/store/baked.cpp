#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <tileloom/core/job.hpp>
#include <tileloom/core/text.hpp>

#include "blocks.hpp"
#include "tables.hpp"

namespace tileloom::store {
namespace {

bool has_no_tile(const LayerTiles::value_type& layer) {
    return std::ranges::all_of(layer.second, &Tile::empty);
}

/// Copies the cells that both areas have. Where `from` lacks a layer, they become empty.
void copy_overlap(const LayerTiles& from, Rect from_area, LayerTiles& to, Rect to_area) {
    const Rect overlap = intersection(from_area, to_area);
    const auto row_in = [&](Rect area, std::int32_t down) {
        return std::ptrdiff_t{overlap.y - area.y + down} * area.width + (overlap.x - area.x);
    };
    for (const auto& [name, tiles] : from) to[name].resize(to_area.size().area());
    for (auto& [name, tiles] : to) {
        const auto source = from.find(name);
        for (std::int32_t down = 0; down < overlap.height; ++down) {
            const auto row = tiles.begin() + row_in(to_area, down);
            if (source == from.end() || source->second.empty()) {
                std::fill_n(row, overlap.width, Tile{});
            } else {
                std::copy_n(source->second.begin() + row_in(from_area, down), overlap.width, row);
            }
        }
    }
}

Status read_block(Database& database, Point block, LayerTiles& layers) {
    return database.run(
        "SELECT layers FROM baked_tiles WHERE block_y = ? AND block_x = ?", {block.y, block.x},
        [&](Row row) {
            const auto is_whole = [](const auto& layer) {
                return layer.second.size() == block_side * block_side;
            };
            if (decode(row.bytes(0), layers) && std::ranges::all_of(layers, is_whole))
                return Status();
            return Status(database.damage("the tiles at " + to_string(cells_of(block).origin()) +
                                          " cannot be read"));
        });
}

Status write_block(Database& database, Point block, Rect area, const ChunkContent& content) {
    LayerTiles layers;
    if (intersection(area, cells_of(block)) != cells_of(block)) {
        if (Status read = read_block(database, block, layers); !read) return read;
    }
    copy_overlap(content.layers, area, layers, cells_of(block));
    std::erase_if(layers, has_no_tile);
    if (layers.empty())
        return database.run("DELETE FROM baked_tiles WHERE block_y = ? AND block_x = ?",
                            {block.y, block.x});
    const auto bytes = encode(layers);
    if (!bytes) return database.fault("the world has too many layers");
    return database.run("REPLACE INTO baked_tiles VALUES (?, ?, ?)",
                        {block.y, block.x, Blob{*bytes}});
}

/// The cell that the entity is filed under: the one beneath it, clamped to `area`.
Point home_of(const MapObject& entity, const Projection& grid, Rect area) {
    const Point cell = cell_under(entity, grid);
    return {std::clamp(cell.x, area.x, area.x + (area.width - 1)),
            std::clamp(cell.y, area.y, area.y + (area.height - 1))};
}

Status write_entity(Database& database, const MapObject& entity, Point cell) {
    const auto bytes = encode_entity(database, entity);
    if (!bytes) return bytes.error();
    const Point block = block_of(cell);
    const auto added = database.integer(
        "INSERT OR IGNORE INTO baked_entities VALUES (?, ?, ?, ?, ?, ?) RETURNING 1",
        {block.y, block.x, cell.y, cell.x, entity.source_id, Blob{*bytes}});
    if (!added) return added.error();
    if (*added != 0) return {};
    return database.fault("two entities have the source_id " + in_quotes(entity.source_id));
}

Status check_layer(const Database& database, const Map& blank, Rect area,
                   const LayerTiles::value_type& layer) {
    const auto& [name, tiles] = layer;
    const auto is_it = [&](const Layer& known) {
        return known.name == layer.first && known.tiles() != nullptr;
    };
    if (std::ranges::none_of(blank.layers(), is_it))
        return database.fault("the world has no tile layer " + in_quotes(name));
    if (!tiles.empty() && std::ssize(tiles) != area.size().area()) {
        return database.fault(fmt::format("layer {} has {} tiles for {} cells", in_quotes(name),
                                          tiles.size(), to_string(area.size())));
    }
    for (const Tile tile : tiles) {
        if (blank.tilesets().accepts(tile)) continue;
        return database.fault(fmt::format("layer {}: {}", in_quotes(name),
                                          blank.tilesets().check(tile).error().message));
    }
    return {};
}

}  // namespace

Result<std::string> encode_entity(const Database& database, const MapObject& entity) {
    if (entity.source_id.empty())
        return database.fault("an entity of class " + in_quotes(entity.class_name) +
                              " has no source_id");
    if (auto bytes = encode(entity)) return *std::move(bytes);
    return database.fault("the properties of " + in_quotes(entity.source_id) + " nest too deep");
}

Status write_baked(Database& database, const Map& blank, Rect area, const ChunkContent& content) {
    for (const auto& layer : content.layers) {
        if (Status usable = check_layer(database, blank, area, layer); !usable) return usable;
    }
    Status status = for_each_block(area, [&](Point block) {
        if (Status written = write_block(database, block, area, content); !written) return written;
        return database.run(
            "DELETE FROM baked_entities WHERE block_y = ? AND block_x = ? AND y >= ? AND y < ? AND "
            "x >= ? AND x < ?",
            {block.y, block.x, area.y, area.bottom(), area.x, area.right()});
    });
    for (const MapObject& entity : content.entities) {
        if (status)
            status = write_entity(database, entity, home_of(entity, blank.projection(), area));
    }
    if (!status) return status;
    const auto before = read_baked_area(database);
    if (!before) return before.error();
    const Rect all = enclosing(*before, area);
    return database.run("UPDATE world SET x = ?, y = ?, width = ?, height = ?",
                        {all.x, all.y, all.width, all.height});
}

Status read_baked(Database& database, Rect area, const std::stop_token& stop,
                  ChunkContent& content) {
    const auto add_entity = [&](Row row) {
        const Point cell{row.coordinate(0), row.coordinate(1)};
        if (!area.contains(cell) || decode(row.bytes(2), content.entities.emplace_back()))
            return Status();
        return Status(database.damage("the entity at " + to_string(cell) + " cannot be read"));
    };
    Status status = for_each_block(area, [&](Point block) -> Status {
        if (stop.stop_requested()) return cancellation();
        LayerTiles layers;
        if (Status read = read_block(database, block, layers); !read) return read;
        copy_overlap(layers, cells_of(block), content.layers, area);
        return database.run(
            "SELECT x, y, object FROM baked_entities WHERE block_y = ? AND block_x = ? ORDER BY y, "
            "x, id",
            {block.y, block.x}, add_entity);
    });
    std::erase_if(content.layers, has_no_tile);
    return status;
}

Result<Rect> read_baked_area(Database& database) {
    Rect area;
    const Status status = database.run("SELECT x, y, width, height FROM world", {}, [&](Row row) {
        area = {row.coordinate(0), row.coordinate(1), row.coordinate(2), row.coordinate(3)};
        return Status();
    });
    if (!status) return status.error();
    return area;
}

void translate(ChunkContent& content, const Translation& translation, const Renames& renames,
               const Map& blank) {
    const auto renumber = [&](Tile& tile) {
        tile = translation(tile).value_or(Tile{});
        if (!blank.tilesets().accepts(tile)) tile = {};
    };
    for (const auto& [old, now] : renames) {
        if (auto layer = content.layers.extract(old))
            content.layers[now] = std::move(layer.mapped());
    }
    std::erase_if(content.layers,
                  [&](const auto& layer) { return !blank.find_layer(layer.first); });
    for (auto& [name, tiles] : content.layers) std::ranges::for_each(tiles, renumber);
    for (MapObject& entity : content.entities) {
        renumber(entity.tile);
        translation.rescale(entity.shape);
    }
}

}  // namespace tileloom::store
