#include <tileloom/render/draw_list.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <tileloom/map/placement.hpp>

#include "boxes.hpp"
#include "visible_cells.hpp"

namespace tileloom {
namespace {

bool is_named_hidden(const Layer& layer, const std::vector<std::string>& names) {
    for (const Layer* outer = &layer; outer != nullptr; outer = outer->group()) {
        if (std::ranges::find(names, outer->name) != names.end()) return true;
    }
    return false;
}

/// From a layer's display pixels to those of the view, in which its map lies at `position`.
Affine layer_to_view(const Map& map, const LayerStyle& style, Vec2 position,
                     std::optional<Vec2> camera) {
    if (!camera) return Affine::translation(position + style.offset);
    const Vec2 lag = (*camera - position - map.parallax_origin) * (Vec2{1, 1} - style.parallax);
    const double zoom = style.parallax_scale > 0 ? style.parallax_scale : 1;
    return {{zoom, 0}, {0, zoom}, position + style.offset + lag};
}

/// Isometric cells of an odd size lie on half pixels. Tiled moves their tiles right to a whole
/// pixel, and down by half a pixel.
Vec2 half_pixel_nudge(const Projection& grid, Point cell) {
    if (grid.kind != GridKind::isometric) return {};
    const double left = grid.cell_box(cell).x - std::fmod(grid.origin.x, 0.5);
    return {std::ceil(left) - left, grid.cell_size.height % 2 * 0.5};
}

/// Adds one layer to a draw list.
class LayerBuilder {
public:
    LayerBuilder(const Map& map, const Layer& layer, Vec2 position, const DrawOptions& options,
                 DrawList& list)
        : map_(map),
          layer_(layer),
          style_(layer.effective_style()),
          position_(position),
          to_view_(layer_to_view(map, style_, position, options.camera)),
          milliseconds_(options.milliseconds),
          list_(list) {}

    void build() {
        if (!style_.visible || !(style_.opacity > 0)) return;
        if (const TileLayer* tiles = layer_.tiles()) add_tiles(*tiles);
        if (const ObjectLayer* objects = layer_.objects()) add_objects(*objects);
        if (const ImageLayer* image = layer_.image()) add_image(*image);
    }

private:
    struct Sprite {
        const ImageSource* image = nullptr;
        Quad quad;
        double opacity = 1;
    };

    void add_tiles(const TileLayer& tiles) {
        const Projection& grid = tiles.projection();
        Box view = to_view_.inverse().apply(list_.view);
        if (grid.kind == GridKind::isometric) view = enclosing(view, view.moved({-1, -1}));
        for (const auto& [rank, cell, tile] :
             render::visible_cells(tiles, map_.render_order, view)) {
            const Tileset& tileset = *map_.tilesets()[tile.tileset()];
            const TilePicture picture = current_picture(tileset, tile);
            Affine placement = place_tile(grid, cell, tileset, tile);
            placement.origin = placement.origin + half_pixel_nudge(grid, cell);
            // A frame of another size is stretched over the tile that it stands for.
            const Size size = tileset.picture(tile.id()).source.size();
            if (size != picture.source.size()) {
                placement =
                    Affine::scaling(to_vec2(size) / to_vec2(picture.source.size())).then(placement);
            }
            const Sprite sprite{picture.image, {picture.source, placement.then(to_view_)}};
            if (is_in_view(sprite.quad)) add(sprite);
        }
    }

    void add_objects(const ObjectLayer& layer) {
        const bool by_height = layer.draw_order == ObjectLayer::DrawOrder::top_down;
        std::vector<Sprite> sprites;
        std::vector<std::pair<double, std::size_t>> order;
        for (const MapObject& object : layer.objects) {
            if (!has_picture(object)) continue;
            const Sprite sprite = sprite_of(object);
            if (!is_in_view(sprite.quad)) continue;
            order.emplace_back(by_height ? object.shape.pivot().y : 0, sprites.size());
            sprites.push_back(sprite);
        }
        std::ranges::sort(order);
        for (const auto& [height, index] : order) add(sprites[index]);
    }

    bool has_picture(const MapObject& object) const {
        return object.shape.kind == ShapeKind::tile && object.visible && object.opacity > 0 &&
               !object.tile.empty() && map_.tilesets().accepts(object.tile);
    }

    Sprite sprite_of(const MapObject& object) const {
        const Tileset& tileset = *map_.tilesets()[object.tile.tileset()];
        const Tile frame = object.tile.with_id(tileset.frame_at(object.tile.id(), milliseconds_));
        const TilePicture picture = tileset.picture(frame.id());
        const Affine placement = place_tile(map_.projection(), object.shape, tileset, frame);
        return {picture.image, {picture.source, placement.then(to_view_)}, object.opacity};
    }

    void add_image(const ImageLayer& layer) {
        if (!layer.image) return;
        const ImageSource& image = *layer.image;
        const Box whole = Box::at({}, to_vec2(image.pixels ? image.pixels->size() : image.size));
        const Box crop = layer.crop.value_or(whole);
        const Box shown = render::common_part(crop, whole);
        const Rect source = enclosing_rect(shown);
        const Affine image_to_view =
            Affine::translation(-crop.origin()).then(Affine::scaling(layer.scale)).then(to_view_);

        Box fill = image_to_view.apply(shown);
        if (!render::has_area(fill)) return;
        // Repeats end at the edge of a level, so that they do not cover its neighbours.
        const Box room = map_.frame ? to_box(*map_.frame).moved(position_) : list_.view;
        if (layer.repeat_x) fill = {room.x, fill.y, room.width, fill.height};
        if (layer.repeat_y) fill = {fill.x, room.y, fill.width, room.height};
        if (!render::overlap(fill, list_.view)) return;
        add({&image, {source, Affine::translation(to_vec2(source.origin())).then(image_to_view)}});
        list_.batches.back().fill = fill;
    }

    TilePicture current_picture(const Tileset& tileset, Tile tile) const {
        return tileset.picture(tileset.frame_at(tile.id(), milliseconds_));
    }

    bool is_in_view(const Quad& quad) const {
        const Box bounds = quad.transform.apply(Box::at({}, to_vec2(quad.source.size())));
        return render::overlap(bounds, list_.view);
    }

    void add(const Sprite& sprite) {
        const double opacity = style_.opacity * sprite.opacity;
        const DrawBatch* last = list_.batches.empty() ? nullptr : &list_.batches.back();
        if (last == nullptr || last->layer != &layer_ || last->image != sprite.image ||
            last->opacity != opacity) {
            list_.batches.push_back({.layer = &layer_,
                                     .image = sprite.image,
                                     .tint = style_.tint,
                                     .opacity = opacity,
                                     .blend = style_.blend,
                                     .first_quad = list_.quads.size()});
        }
        ++list_.batches.back().quad_count;
        list_.quads.push_back(sprite.quad);
    }

    const Map& map_;
    const Layer& layer_;
    LayerStyle style_;
    Vec2 position_;
    Affine to_view_;
    double milliseconds_;
    DrawList& list_;
};

void add_map(const Map& map, Point position, const DrawOptions& options, DrawList& list) {
    if (!render::has_area(list.view)) return;
    for (const Layer& layer : map.layers()) {
        if (!is_named_hidden(layer, options.hidden_layers))
            LayerBuilder(map, layer, to_vec2(position), options, list).build();
    }
}

}  // namespace

DrawList build_draw_list(const Map& map, Box view, const DrawOptions& options) {
    DrawList list{view};
    add_map(map, {}, options, list);
    return list;
}

DrawList build_draw_list(std::span<const Map> world, Box view, const DrawOptions& options) {
    DrawList list{view};
    for (const std::size_t index : order_by_depth(world))
        add_map(world[index], world[index].place.position, options, list);
    return list;
}

}  // namespace tileloom
