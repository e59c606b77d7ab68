#include <algorithm>

#include <tileloom/core/cells_in.hpp>

#include "maps.hpp"

namespace tileloom::c {
namespace {

/// Runs `work` on a tile layer, behind the boundary.
template <typename Work>
tileloom_error* on_tiles(const tileloom_map* map, std::int32_t index, const void* needed,
                         Work work) {
    return guarded({map, needed}, [&]() -> Status {
        const auto layer = tile_layer_at(*map, index);
        return layer ? work(*(*layer)->tiles()) : layer.error();
    });
}

Status follow_with_art(tileloom_map& map, std::int32_t index, Rect cells) {
    const Result<Rect> drawn = map.redress(*map.layer_at(index), cells);
    return drawn ? Status() : drawn.error();
}

Result<Rect> area_of_buffer(const tileloom_rect* area, std::size_t count) {
    if (area == nullptr) return Error(ErrorCode::invalid_input, "the area is NULL");
    Result<Rect> rect = checked_rect(*area);
    if (!rect) return rect;
    const Status fits = check_count(count, rect->size().area());
    return fits ? rect : fits.error();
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
        const Status set = tiles.set_tile({x, y}, Tile::from_word(tile));
        return set ? c::follow_with_art(*map, layer, {x, y, 1, 1}) : set;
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
        const Status written = target.write(*rect, cells);
        return written ? c::follow_with_art(*map, layer, *rect) : written;
    });
}

tileloom_error* tileloom_map_fetch_tiles(tileloom_map* map, int32_t layer,
                                         const tileloom_rect* area) {
    return c::on_tiles(map, layer, area, [&](TileLayer& target) -> Status {
        const auto rect = c::checked_rect(*area);
        return rect ? target.fetch(*rect) : rect.error();
    });
}
