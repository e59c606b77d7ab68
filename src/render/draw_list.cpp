#include <tileloom/render/draw_list.hpp>

#include <algorithm>

namespace tileloom {
namespace {

/// The cells whose tiles can reach into the view, however they are turned.
Rect cells_touching(const Map& map, Rect view) {
    const Size cell = map.projection().cell_size;
    std::int32_t longest = 0;
    for (const auto& tileset : map.tilesets()) {
        const Size tile = tileset->settings().tile_size;
        longest = std::max({longest, tile.width, tile.height});
    }
    const std::int32_t left = floor_div(view.x, cell.width) - (longest - 1) / cell.width;
    const std::int32_t top = floor_div(view.y, cell.height);
    const std::int32_t right = floor_div(view.x + (view.width - 1), cell.width);
    const std::int32_t bottom =
        floor_div(view.y + (view.height - 1), cell.height) + (longest - 1) / cell.height;
    return {left, top, right - left + 1, bottom - top + 1};
}

}  // namespace

std::vector<Quad> build_draw_list(const Map& map, Rect view) {
    std::vector<Quad> quads;
    const Size cell = map.projection().cell_size;
    if (view.empty() || cell.empty()) return quads;

    const Rect cells = cells_touching(map, view);
    std::vector<Tile> row(cells.width);
    const auto add = [&](Tile tile, Point at) {
        const Tileset& tileset = *map.tilesets()[tile.tileset()];
        const Rect source = tileset.picture(tile.id()).source;
        const Size size = tile.orientation().apply(source.size());
        const Rect target{at.x * cell.width, (at.y + 1) * cell.height - size.height, size.width,
                          size.height};
        if (intersection(target, view).empty()) return;
        quads.push_back({&tileset, source, tile.orientation(), target.origin()});
    };
    for (const Layer& layer : map.layers()) {
        if (!layer.style.visible || !layer.tiles()) continue;
        for (std::int32_t y = cells.y; y < cells.bottom(); ++y) {
            layer.tiles()->read({cells.x, y, cells.width, 1}, row);
            for (std::int32_t i = 0; i < cells.width; ++i) {
                if (!row[i].empty()) add(row[i], {cells.x + i, y});
            }
        }
    }
    return quads;
}

}  // namespace tileloom
