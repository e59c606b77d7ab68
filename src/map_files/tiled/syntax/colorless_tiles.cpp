#include "tiled/syntax/stand_ins.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <tileloom/files/json/fields.hpp>

#include "tiled/vocabulary.hpp"

namespace tileloom::formats::tiled {
namespace {

/// Longer than any row of a collection.
constexpr std::int64_t tile_ids_in_all = std::int64_t{Tile::max_id} + 1;

std::optional<std::set<std::uint32_t>> ids_listed_in(std::string_view list, std::int64_t width) {
    std::set<std::uint32_t> ids;
    while (!list.empty()) {
        const std::string_view cell = list.substr(0, list.find(' '));
        list.remove_prefix(std::min(cell.size() + 1, list.size()));
        const std::size_t comma = cell.find(',');
        if (comma == std::string_view::npos) return {};
        const std::int64_t column = json::whole_in(cell.substr(0, comma)).value_or(-1);
        const std::int64_t row = json::whole_in(cell.substr(comma + 1)).value_or(-1);
        if (column < 0 || column >= width || row < 0 || row >= tile_ids_in_all / width) return {};
        ids.insert(static_cast<std::uint32_t>(row * width + column));
    }
    return ids;
}

std::int64_t row_width_for(std::int32_t columns) {
    return columns > 0 ? columns : tile_ids_in_all;
}

}  // namespace

Properties with_colorless_tiles(const TerrainSet& set, std::int32_t columns) {
    const std::int64_t width = row_width_for(columns);
    std::string list;
    for (const TerrainTile& tile : set.tiles) {
        if (tile.pattern != TerrainPattern{}) continue;
        list += fmt::format("{}{},{}", list.empty() ? "" : " ", tile.id % width, tile.id / width);
    }
    Properties properties = set.properties;
    if (!list.empty()) properties.set({std::string(colorless_tiles_property), std::move(list)});
    return properties;
}

void restore_colorless_tiles(TerrainSet& set, std::int32_t columns) {
    const auto list = set.properties.get<std::string>(colorless_tiles_property);
    auto ids = list ? ids_listed_in(*list, row_width_for(columns)) : std::nullopt;
    if (!ids) return;
    set.properties.erase(colorless_tiles_property);
    for (const TerrainTile& tile : set.tiles) ids->erase(tile.id);
    for (const std::uint32_t id : *ids) set.tiles.push_back({id});
    // Tiled saves the others in this order.
    if (!ids->empty()) std::ranges::sort(set.tiles, {}, &TerrainTile::id);
}

}  // namespace tileloom::formats::tiled
