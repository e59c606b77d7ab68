#include <algorithm>
#include <array>
#include <string_view>

#include <tileloom/core/cells_in.hpp>

#include "draft.hpp"
#include "layouts.hpp"

namespace tileloom::learn {
namespace {

constexpr std::array<std::string_view, 7> island{".#####..#", "#######..", "##..#####", "##..###.#",
                                                 "#######.#", ".###.##..", ".###....#"};
constexpr Size panel{19, 9};
constexpr std::int32_t panels_across = 2;

bool is_land(Point cell) {
    return Rect{0, 0, 9, 7}.contains(cell) && island[cell.y][cell.x] == '#';
}

Case case_on_island(TerrainSet::Kind kind, Point cell) {
    constexpr std::array<Point, 8> around{
        {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
    // A corner set draws between the cells, and so needs one more row and column.
    if (kind == TerrainSet::Kind::corner) {
        return int{is_land(cell + Point{0, -1})} << 1 | int{is_land(cell)} << 3 |
               int{is_land(cell + Point{-1, 0})} << 5 | int{is_land(cell + Point{-1, -1})} << 7;
    }
    if (!is_land(cell)) return no_case;
    Case found = 0;
    for (std::size_t place = 0; place < around.size(); ++place) {
        const Point way = around[place];
        const bool reaches = is_land(cell + way) && is_land(cell + Point{way.x, 0}) &&
                             is_land(cell + Point{0, way.y});
        if (reaches && uses_place(kind, place)) found |= 1 << place;
    }
    return found;
}

Tile tile_for(const TerrainSet& set, Case wanted) {
    for (const TerrainTile& tile : set.tiles) {
        Case shown = 0;
        for (std::size_t place = 0; place < 8; ++place)
            shown |= int{tile.pattern[place] == 1} << place;
        if (shown == wanted) return *Tile::pack(tile.id);
    }
    return {};
}

Status draw_panel(const TerrainSet& set, Point corner, TileLayer& layer, Image& backdrop) {
    const Grid<Case> showcase = showcase_of(set.kind);
    for (const Point cell : CellsIn(Size{panel.width - 1, panel.height - 1})) {
        Case wanted = cell.x >= 8 ? case_on_island(set.kind, cell - Point{8, 0}) : no_case;
        if (showcase.bounds().contains(cell)) wanted = showcase[cell];
        if (wanted == no_case) continue;
        const Tile tile = tile_for(set, wanted);
        if (tile.empty()) backdrop[corner + cell] = {255, 0, 255, 255};
        if (Status set_tile = layer.set_tile(corner + cell, tile); !set_tile) return set_tile;
    }
    return {};
}

}  // namespace

Result<Map> make_preview(const std::shared_ptr<const Tileset>& tileset) {
    const std::vector<TerrainSet>& sets = tileset->settings().terrain_sets;
    const auto count = static_cast<std::int32_t>(sets.size());
    const Size size =
        count == 0 ? Size{tileset->columns(),
                          static_cast<std::int32_t>(tileset->tile_count()) / tileset->columns()}
                   : Size{1 + panel.width * std::min(count, panels_across),
                          1 + panel.height * ((count + panels_across - 1) / panels_across)};
    auto map = Map::create({size, {.cell_size = tileset->settings().tile_size}});
    if (!map) return map;
    if (const auto added = map->add_tileset(tileset); !added) return added.error();
    ImageLayer& behind = *(*map->add_image_layer({"backdrop"}))->image();
    TileLayer& layer = *(*map->add_tile_layer({"cases"}))->tiles();

    Image backdrop(size, {40, 42, 50, 255});
    Status status;
    for (std::int32_t index = 0; index < count && status; ++index) {
        const Point corner{1 + index % panels_across * panel.width,
                           1 + index / panels_across * panel.height};
        status = draw_panel(sets[index], corner, layer, backdrop);
    }
    for (const Point cell : CellsIn(count == 0 ? size : Size{})) {
        if (status) status = layer.set_tile(cell, *Tile::pack(cell.y * size.width + cell.x));
    }
    if (!status) return status.error();
    behind.image = {.size = size, .pixels = std::make_shared<const Image>(std::move(backdrop))};
    behind.scale = to_vec2(tileset->settings().tile_size);
    return map;
}

}  // namespace tileloom::learn
