#include "sprites.hpp"

#include <algorithm>
#include <cmath>

#include <tileloom/map/map.hpp>

#include "boxes.hpp"

namespace tileloom::render {
namespace {

bool has_picture(const Map& map, const MapObject& object) {
    return object.shape.kind == ShapeKind::tile && object.visible && object.opacity > 0 &&
           !object.tile.empty() && map.tilesets().accepts(object.tile);
}

/// A rough test that is quicker than placing the object. The tileset's offset scales with its size.
bool is_far_from(Box view, Vec2 position, const MapObject& object, const Tileset& tileset) {
    const auto extent = [](Vec2 v) { return std::abs(v.x) + std::abs(v.y); };
    const double reach =
        4 * extent(object.shape.size) * (1 + extent(to_vec2(tileset.settings().draw_offset)));
    return reach > 0 &&
           !overlap({position.x - reach, position.y - reach, 2 * reach, 2 * reach}, view);
}

}  // namespace

bool is_named_hidden(const Layer& layer, const std::vector<std::string>& names) {
    for (const Layer* outer = &layer; outer != nullptr; outer = outer->group()) {
        if (std::ranges::find(names, outer->name) != names.end()) return true;
    }
    return false;
}

Affine layer_to_view(const Map& map, const LayerStyle& style, Vec2 position,
                     std::optional<Vec2> camera) {
    if (!camera) return Affine::translation(position + style.offset);
    const Vec2 lag = (*camera - position - map.parallax_origin) * (Vec2{1, 1} - style.parallax);
    const double zoom = style.parallax_scale > 0 ? style.parallax_scale : 1;
    return {{zoom, 0}, {0, zoom}, position + style.offset + lag};
}

Sprite tile_sprite(const TileLayer& layer, Point cell, Tile tile, std::uint32_t frame,
                   const CellRounding& rounding) {
    const Tileset& tileset = *layer.tilesets()[tile.tileset()];
    const TilePicture picture = tileset.picture(frame);
    Affine placement = place_frame(layer.projection(), cell, tileset, tile, frame);
    placement.origin = placement.origin + rounding.shift_of(cell);
    return {picture.image, {picture.source, placement}};
}

std::uint32_t frame_id_of(const TilesetList& tilesets, Tile tile, double milliseconds) {
    return tilesets[tile.tileset()]->frame_at(tile.id(), milliseconds);
}

std::vector<Sprite> object_sprites(const Map& map, const ObjectLayer& layer,
                                   std::optional<Box> view, double milliseconds) {
    const bool by_height = layer.draw_order == ObjectLayer::DrawOrder::top_down;
    const Affine to_display = map.projection().logical_to_display();
    std::vector<Sprite> sprites;
    for (const MapObject& object : layer.objects) {
        if (!has_picture(map, object)) continue;
        const Tileset& tileset = *map.tilesets()[object.tile.tileset()];
        if (view && to_display.x_axis == Vec2{1, 0} && to_display.y_axis == Vec2{0, 1} &&
            is_far_from(*view, to_display.apply(object.shape.position), object, tileset))
            continue;
        const Tile frame = object.tile.with_id(tileset.frame_at(object.tile.id(), milliseconds));
        const TilePicture picture = tileset.picture(frame.id());
        const Sprite sprite{
            picture.image,
            {picture.source, place_tile(map.projection(), object.shape, tileset, frame)},
            object.opacity,
            white,
            by_height ? object.shape.pivot().y : -HUGE_VAL};
        if (!view || overlap(sprite.bounds(), *view)) sprites.push_back(sprite);
    }
    return sprites;
}

void sort_by_depth(std::vector<Sprite>& sprites) {
    std::vector<std::pair<double, std::size_t>> order;
    order.reserve(sprites.size());
    for (const Sprite& sprite : sprites) order.emplace_back(sprite.depth, order.size());
    std::ranges::sort(order);
    std::vector<Sprite> sorted;
    sorted.reserve(sprites.size());
    for (const auto& [depth, index] : order) sorted.push_back(sprites[index]);
    sprites = std::move(sorted);
}

std::optional<Backdrop> backdrop_of(const ImageLayer& layer, const Affine& to_view, Box room) {
    if (!layer.image) return {};
    const ImageSource& image = *layer.image;
    const Box whole = Box::at({}, to_vec2(image.pixels ? image.pixels->size() : image.size));
    const Box crop = layer.crop.value_or(whole);
    const Box shown = common_part(crop, whole);
    const Rect source = enclosing_rect(shown);
    const Affine image_to_view =
        Affine::translation(-crop.origin()).then(Affine::scaling(layer.scale)).then(to_view);

    Box fill = image_to_view.apply(shown);
    if (!has_area(fill)) return {};
    if (layer.repeat_x) fill = {room.x, fill.y, room.width, fill.height};
    if (layer.repeat_y) fill = {fill.x, room.y, fill.width, room.height};
    return Backdrop{
        {&image, {source, Affine::translation(to_vec2(source.origin())).then(image_to_view)}},
        fill};
}

}  // namespace tileloom::render
