#include "promises/solid_tile_watch.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include <tileloom/collision/geometry.hpp>

namespace tileloom::recipe {
namespace {

bool is_one_way(const MapObject& shape, const TileData& tile) {
    return shape.properties.get<bool>(one_way_property)
        .value_or(tile.properties.get<bool>(one_way_property)
                      .value_or(shape.class_name == one_way_property));
}

/// The commonest class of collision shapes. A class's meaning is up to the game, but most are
/// walls.
std::string_view class_of_walls(const Palette& palette) {
    std::map<std::string_view, std::size_t> counts{{{}, 0}};
    for (const auto& tileset : palette.tilesets()) {
        for (const auto& [id, tile] : tileset->settings().tiles) {
            for (const MapObject& shape : tile.collision) {
                if (!is_one_way(shape, tile)) ++counts[shape.class_name];
            }
        }
    }
    const auto count_of = [](const auto& entry) { return entry.second; };
    const auto most = std::ranges::max_element(counts, {}, count_of);
    return std::ranges::count(counts, most->second, count_of) == 1 ? most->first : "";
}

bool is_inside(std::span<const Vec2> outline, Vec2 point) {
    bool inside = false;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Vec2 from = outline[index];
        const Vec2 to = outline[(index + 1) % outline.size()];
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y))
            inside = !inside;
    }
    return inside;
}

bool is_solid(const Tileset& tileset, std::uint32_t id, Size cell_size, std::string_view walls) {
    const TileData* tile = tileset.data(id);
    if (tile == nullptr || tile->collision.empty()) return false;
    std::vector<std::vector<Vec2>> outlines;
    for (const MapObject& shape : tile->collision) {
        const std::string& name = shape.class_name;
        const bool is_wall = name.empty() || name == walls || name == "solid" || name == "wall";
        if (is_wall && !is_one_way(shape, *tile) && shape.shape.kind != ShapeKind::polyline)
            outlines.push_back(
                transformed(shape.shape, tileset.collision_to_picture(id)).outline());
    }
    const Vec2 picture = to_vec2(tileset.picture(id).source.size());
    const Vec2 cell = tileset.settings().fit_to_cell ? picture : to_vec2(cell_size);
    const Vec2 middle =
        Vec2{cell.x / 2, picture.y - cell.y / 2} - to_vec2(tileset.settings().draw_offset);
    // A shore or a slope ends in the very middle, and leaves half of the cell free.
    constexpr std::array<Vec2, 4> around{{{-0.1, -0.1}, {0.1, -0.1}, {-0.1, 0.1}, {0.1, 0.1}}};
    return std::ranges::all_of(around, [&](Vec2 offset) {
        return std::ranges::any_of(outlines, [&](const std::vector<Vec2>& outline) {
            return is_inside(outline, middle + offset * cell);
        });
    });
}

}  // namespace

std::vector<std::uint8_t> find_solid_labels(const Palette& palette, Size cell_size) {
    const std::string_view walls = class_of_walls(palette);
    std::vector<std::uint8_t> solid{0};
    for (const Sprite& sprite : palette.sprites()) {
        const Tileset& tileset = *palette.tilesets()[sprite.tileset];
        solid.push_back(is_solid(tileset, sprite.sheet_id, cell_size, walls) ? 1 : 0);
    }
    if (std::ranges::count(solid, 1) == 0) solid.clear();
    return solid;
}

}  // namespace tileloom::recipe
