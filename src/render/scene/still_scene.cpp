#include <tileloom/render/still_scene.hpp>

#include "sprites.hpp"

namespace tileloom {

StillScene::StillScene(std::span<const Map> maps, const DrawOptions& options)
    : milliseconds_(options.milliseconds) {
    scene_.snap = PixelSnap::none;
    for (const std::size_t index : order_by_depth(maps)) {
        MapNode& node = *nodes_.emplace_back(std::make_unique<MapNode>(maps[index]));
        if (maps.size() > 1) node.position = to_vec2(maps[index].place.position);
        for (const auto& layer : node.layer_nodes())
            layer->visible = !render::is_named_hidden(*layer->layer(), options.hidden_layers);
        scene_.add(node);
    }
}

const MeshList& StillScene::draw(Box view) {
    const Point size = floor_to_point(view.size());
    return scene_.draw({view.origin() + view.size() * 0.5, 1, {size.x, size.y}, false},
                       milliseconds_);
}

}  // namespace tileloom
