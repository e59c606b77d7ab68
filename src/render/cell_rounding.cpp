#include "cell_rounding.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "boxes.hpp"

namespace tileloom::render {
namespace {

/// The room that Tiled allows for a tileset's pictures, which may be turned.
struct TileRoom {
    std::int32_t side = 0;
    Point offset;  ///< To the right and down only.

    friend bool operator==(const TileRoom&, const TileRoom&) = default;
};

TileRoom room_for(const Tileset& tileset) {
    const TilesetSettings& settings = tileset.settings();
    const Size tile = settings.fit_to_cell ? Size{} : tileset.largest_tile();
    return {std::max(tile.width, tile.height),
            {std::max(settings.draw_offset.x, 0), std::max(settings.draw_offset.y, 0)}};
}

/// The most that any tileset in use needs. The layer must have a tile.
TileRoom room_for(const TileLayer& layer) {
    std::vector<TileRoom> rooms;
    for (const auto& tileset : layer.tilesets()) rooms.push_back(room_for(*tileset));
    if (std::ranges::count(rooms, rooms.front()) == std::ssize(rooms)) return rooms.front();

    TileRoom most;
    for (const Chunk* chunk : layer.chunks()) {
        for (const Tile tile : chunk->tiles) {
            if (tile.empty()) continue;
            const TileRoom& room = rooms[tile.tileset()];
            most = {
                std::max(most.side, room.side),
                {std::max(most.offset.x, room.offset.x), std::max(most.offset.y, room.offset.y)}};
        }
    }
    return most;
}

}  // namespace

CellRounding::CellRounding(const TileLayer& layer) {
    const Projection& grid = layer.projection();
    const Vec2 odd{grid.cell_size.width % 2 * 1.0, grid.cell_size.height % 2 * 1.0};
    if (grid.kind != GridKind::isometric || odd == Vec2{}) return;
    const Rect used = layer.used_area();
    if (used.empty()) return;

    // Pixels are counted from the grid's origin.
    const Vec2 size = to_vec2(grid.cell_size);
    const Vec2 half = size * 0.5;
    const Vec2 whole_half = rounded_down(half);
    const Box blocks = whole_blocks(used);
    const TileRoom room = room_for(layer);
    const Vec2 overhang{std::max(0.0, room.offset.x + (room.side - size.x)), room.offset.y * 1.0};
    const Vec2 corner = Vec2{blocks.x - blocks.bottom(), blocks.x + blocks.y} * half - overhang;

    const Vec2 in_cells = corner / size;
    const Vec2 first = rounded_down({in_cells.y + in_cells.x, in_cells.y - in_cells.x});
    const Vec2 top_vertex = Vec2{first.x - first.y, first.x + first.y} * half;
    const bool in_upper_half = top_vertex.y + size.y - corner.y > whole_half.y;
    const bool in_left_half = corner.x < top_vertex.x;

    const double down = in_upper_half ? odd.y / 2 : 0;
    const auto shift_of_row = [&](double steps_right) {
        const double exact = grid.origin.x + top_vertex.x + (steps_right - 1) * half.x;
        const double stepped = grid.origin.x + top_vertex.x + (steps_right - 1) * whole_half.x;
        return Vec2{std::trunc(stepped) - exact, down};
    };
    const bool first_row_is_odd = std::fmod(first.x + first.y, 2) != 0;
    shifts_[first_row_is_odd ? 1 : 0] = shift_of_row(0);
    shifts_[first_row_is_odd ? 0 : 1] = shift_of_row(in_left_half ? -1 : 1);
}

Box whole_blocks(Rect cells) {
    return rounded_outwards(to_box(cells), 16);
}

}  // namespace tileloom::render
