#include <tileloom/render/draw_list.hpp>

#include <algorithm>

#include <tileloom/core/text.hpp>

#include "boxes.hpp"
#include "sprites.hpp"
#include "visible_cells.hpp"

namespace tileloom {
namespace {

void add_layer(const Map& map, const Layer& layer, Vec2 position, const DrawOptions& options,
               DrawList& list) {
    const LayerStyle style = layer.effective_style();
    if (!style.visible || !(style.opacity > 0)) return;
    const Affine to_view = render::layer_to_view(map, style, position, options.camera);
    const Box own_view = to_view.inverse().apply(list.view);

    const auto add = [&](const render::Sprite& sprite) {
        const Paint paint{&layer, sprite.image, style.tint, style.opacity * sprite.opacity,
                          style.blend};
        if (list.batches.empty() || static_cast<const Paint&>(list.batches.back()) != paint)
            list.batches.push_back({paint, {}, list.quads.size()});
        ++list.batches.back().quad_count;
        list.quads.push_back(sprite.quad);
    };
    const auto add_if_in_view = [&](render::Sprite sprite) {
        sprite.quad.transform = sprite.quad.transform.then(to_view);
        if (render::overlap(sprite.bounds(), list.view)) add(sprite);
    };

    if (const TileLayer* tiles = layer.tiles()) {
        const render::CellRounding rounding(*tiles);
        for (const auto& [rank, cell, tile] :
             render::visible_cells(*tiles, map.render_order, own_view)) {
            const auto frame = render::frame_id_of(map.tilesets(), tile, options.milliseconds);
            add_if_in_view(render::tile_sprite(*tiles, cell, tile, frame, rounding));
        }
    } else if (const ObjectLayer* objects = layer.objects()) {
        auto sprites = render::object_sprites(map, *objects, own_view, options.milliseconds);
        render::sort_by_depth(sprites);
        std::ranges::for_each(sprites, add_if_in_view);
    } else if (const ImageLayer* image = layer.image()) {
        // Repeats end at the edge of a level, so that they do not cover its neighbours.
        const Box room = map.frame ? to_box(*map.frame).moved(position) : list.view;
        const auto backdrop = render::backdrop_of(*image, to_view, room);
        if (!backdrop || !render::overlap(backdrop->fill, list.view)) return;
        add(backdrop->sprite);
        list.batches.back().fill = backdrop->fill;
    }
}

void add_map(const Map& map, Point position, const DrawOptions& options, DrawList& list) {
    if (!render::has_area(list.view)) return;
    for (const Layer& layer : map.layers()) {
        if (!render::is_named_hidden(layer, options.hidden_layers))
            add_layer(map, layer, to_vec2(position), options, list);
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
