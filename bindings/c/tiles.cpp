#include <algorithm>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>

#include "maps.hpp"

namespace tileloom::c {
namespace {

/// Runs `work` on a tile layer, behind the boundary.
template <typename Work>
tileloom_error* on_tiles(const tileloom_map* map, std::int32_t index, const void* needed,
                         Work work) {
    return guarded({map, needed}, [&]() -> Status {
        Layer* layer = map->layer_at(index);
        if (layer == nullptr) return no_such_layer(index);
        if (layer->tiles()) return work(*layer->tiles());
        return Error(ErrorCode::invalid_input, "layer " + in_quotes(layer->name) + " has no tiles");
    });
}

Result<Rect> area_of_buffer(const tileloom_rect* area, std::size_t count) {
    if (area == nullptr) return Error(ErrorCode::invalid_input, "the area is NULL");
    Result<Rect> rect = checked_rect(*area);
    if (!rect) return rect;
    const Status fits = check_count(count, rect->size().area());
    return fits ? rect : fits.error();
}

Result<Terrain> terrain_named(const TileLayer& layer, const char* set, const char* color) {
    return color ? find_terrain(layer.tilesets(), set, color) : find_terrain(layer.tilesets(), set);
}

Status warn_of_missing(const Result<AutotileReport>& report, const tileloom_options* options) {
    if (!report) return report.error();
    for (const MissingCase& missing : report->missing) {
        warn(options, {{.message = "no tile has " + missing.description + ", first needed at " +
                                   to_string(missing.first),
                        .severity = Severity::warning}});
    }
    return {};
}

Status brush_cell(tileloom_map& map, std::int32_t layer, TerrainSetId set, Point cell,
                  std::uint8_t color, const tileloom_options* options) {
    const std::tuple key{layer, set.tileset, set.index};
    if (!map.brushes.contains(key)) {
        auto brush = TerrainBrush::create(*map.layer_at(layer)->tiles(), set);
        if (!brush) return brush.error();
        map.brushes.emplace(key, *std::move(brush));
    }
    return warn_of_missing(map.brushes.at(key).paint(cell, color), options);
}

}  // namespace
}  // namespace tileloom::c

using namespace tileloom;

tileloom_tile tileloom_map_tile(const tileloom_map* map, int32_t layer, int32_t x, int32_t y) {
    const Layer* found = map ? map->layer_at(layer) : nullptr;
    if (found == nullptr) return 0;
    if (found->tiles()) return found->tiles()->tile_at({x, y}).word();
    const ValueLayer* values = found->values();
    return values != nullptr && values->values.bounds().contains(Point{x, y})
               ? values->values[{x, y}]
               : 0;
}

tileloom_error* tileloom_map_set_tile(tileloom_map* map, int32_t layer, int32_t x, int32_t y,
                                      tileloom_tile tile) {
    return c::on_tiles(map, layer, map, [&](TileLayer& tiles) {
        return tiles.set_tile({x, y}, Tile::from_word(tile));
    });
}

tileloom_error* tileloom_map_read_tiles(const tileloom_map* map, int32_t layer,
                                        const tileloom_rect* area, tileloom_tile* tiles,
                                        size_t count) {
    return c::guarded({map, tiles}, [&]() -> Status {
        const auto rect = c::area_of_buffer(area, count);
        if (!rect) return rect.error();
        if (map->layer_at(layer) == nullptr) return c::no_such_layer(layer);
        for (const Point cell : CellsIn(*rect))
            *tiles++ = tileloom_map_tile(map, layer, cell.x, cell.y);
        return {};
    });
}

tileloom_error* tileloom_map_write_tiles(tileloom_map* map, int32_t layer,
                                         const tileloom_rect* area, const tileloom_tile* tiles,
                                         size_t count) {
    return c::on_tiles(map, layer, tiles, [&](TileLayer& target) -> Status {
        const auto rect = c::area_of_buffer(area, count);
        if (!rect) return rect.error();
        std::vector<Tile> cells(count);
        std::transform(tiles, tiles + count, cells.begin(), Tile::from_word);
        return target.write(*rect, cells);
    });
}

tileloom_error* tileloom_map_fetch_tiles(tileloom_map* map, int32_t layer,
                                         const tileloom_rect* area) {
    return c::on_tiles(map, layer, area, [&](TileLayer& target) -> Status {
        const auto rect = c::checked_rect(*area);
        return rect ? target.fetch(*rect) : rect.error();
    });
}

tileloom_error* tileloom_map_autotile(tileloom_map* map, int32_t layer, const char* terrain_set,
                                      const char* color, uint64_t seed,
                                      const tileloom_options* options) {
    return c::on_tiles(map, layer, terrain_set, [&](TileLayer& tiles) -> Status {
        const auto terrain = c::terrain_named(tiles, terrain_set, color);
        const TerrainOptions ground{.beneath = layers_beneath(map->map, *map->layer_at(layer))};
        const auto report =
            terrain ? apply_terrain(tiles, *terrain, ground, {.seed = seed}) : terrain.error();
        return c::warn_of_missing(report, options);
    });
}

tileloom_error* tileloom_map_autotile_dual(tileloom_map* map, int32_t layer,
                                           const char* terrain_set, const char* color,
                                           uint64_t seed, const tileloom_options* options) {
    return c::on_tiles(map, layer, terrain_set, [&](TileLayer& tiles) -> Status {
        if (map->belongs_to_world)
            return Error(ErrorCode::invalid_input, "the map of a world cannot gain a layer",
                         "give the recipe's autotile step \"dual: true\"");
        const auto terrain = c::terrain_named(tiles, terrain_set, color);
        if (!terrain) return terrain.error();
        Layer& rough = *map->layer_at(layer);
        const auto report =
            apply_dual_terrain(map->map, rough, *terrain,
                               {.beneath = layers_beneath(map->map, rough)}, {.seed = seed});
        if (report) map->list_layers();
        return c::warn_of_missing(report, options);
    });
}

tileloom_error* tileloom_map_paint(tileloom_map* map, int32_t layer, int32_t x, int32_t y,
                                   const char* terrain_set, const char* color,
                                   const tileloom_options* options) {
    return c::on_tiles(map, layer, terrain_set, [&](TileLayer& tiles) -> Status {
        const auto terrain = c::terrain_named(tiles, terrain_set, color);
        return terrain ? c::brush_cell(*map, layer, terrain->set, {x, y}, terrain->color, options)
                       : terrain.error();
    });
}

tileloom_error* tileloom_map_dig(tileloom_map* map, int32_t layer, int32_t x, int32_t y,
                                 const char* terrain_set, const tileloom_options* options) {
    return c::on_tiles(map, layer, terrain_set, [&](TileLayer& tiles) -> Status {
        const auto terrain = find_terrain(tiles.tilesets(), terrain_set);
        return terrain ? c::brush_cell(*map, layer, terrain->set, {x, y}, 0, options)
                       : terrain.error();
    });
}
