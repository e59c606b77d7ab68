#include <tileloom/render/draw_list.hpp>

#include <algorithm>

#include <tileloom/core/text.hpp>

#include "boxes.hpp"
#include "sprites.hpp"
#include "visible_cells.hpp"

namespace tileloom {
namespace {

/// Adds one layer to a draw list.
class LayerBuilder {
public:
    LayerBuilder(const Map& map, const Layer& layer, Vec2 position, const DrawOptions& options,
                 DrawList& list)
        : map_(map),
          layer_(layer),
          style_(layer.effective_style()),
          position_(position),
          to_view_(render::layer_to_view(map, style_, position, options.camera)),
          milliseconds_(options.milliseconds),
          list_(list) {}

    void build() {
        if (!style_.visible || !(style_.opacity > 0)) return;
        if (const TileLayer* tiles = layer_.tiles()) add_tiles(*tiles);
        if (const ObjectLayer* objects = layer_.objects()) add_objects(*objects);
        if (const ImageLayer* image = layer_.image()) add_image(*image);
    }

private:
    using Sprite = render::Sprite;

    Box own_view() const { return to_view_.inverse().apply(list_.view); }

    void add_tiles(const TileLayer& tiles) {
        const render::CellRounding rounding(tiles);
        for (const auto& [rank, cell, tile] :
             render::visible_cells(tiles, map_.render_order, own_view())) {
            const std::uint32_t frame = render::frame_id_of(tiles.tilesets(), tile, milliseconds_);
            add_if_in_view(render::tile_sprite(tiles, cell, tile, frame, rounding));
        }
    }

    void add_objects(const ObjectLayer& layer) {
        std::vector<Sprite> sprites =
            render::object_sprites(map_, layer, own_view(), milliseconds_);
        render::sort_by_depth(sprites);
        for (const Sprite& sprite : sprites) add_if_in_view(sprite);
    }

    void add_image(const ImageLayer& layer) {
        // Repeats end at the edge of a level, so that they do not cover its neighbours.
        const Box room = map_.frame ? to_box(*map_.frame).moved(position_) : list_.view;
        const auto backdrop = render::backdrop_of(layer, to_view_, room);
        if (!backdrop || !render::overlap(backdrop->fill, list_.view)) return;
        add(backdrop->sprite);
        list_.batches.back().fill = backdrop->fill;
    }

    void add_if_in_view(Sprite sprite) {
        sprite.quad.transform = sprite.quad.transform.then(to_view_);
        if (render::overlap(sprite.bounds(), list_.view)) add(sprite);
    }

    void add(const Sprite& sprite) {
        const Paint paint{&layer_, sprite.image, style_.tint, style_.opacity * sprite.opacity,
                          style_.blend};
        if (list_.batches.empty() || static_cast<const Paint&>(list_.batches.back()) != paint)
            list_.batches.push_back({paint, {}, list_.quads.size()});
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
        if (!render::is_named_hidden(layer, options.hidden_layers))
            LayerBuilder(map, layer, to_vec2(position), options, list).build();
    }
}

}  // namespace

std::uint8_t Paint::alpha() const {
    if (!(opacity > 0)) return 0;
    return static_cast<std::uint8_t>(static_cast<std::uint32_t>(std::min(opacity, 1.0) * 256) *
                                     255 / 256);
}

Status Paint::check_loaded() const {
    if (image->pixels) return {};
    std::string message = image->path.empty() ? "an image" : "the image " + in_quotes(image->path);
    if (layer != nullptr) message += " of layer " + in_quotes(layer->name);
    return Error(ErrorCode::invalid_input, message + " is not loaded");
}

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
