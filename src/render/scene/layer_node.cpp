#include <tileloom/render/map_nodes.hpp>

#include <cmath>

#include "boxes.hpp"
#include "scene/overview.hpp"
#include "scene/tile_painter.hpp"

namespace tileloom {
namespace render {

/// All that a layer's node keeps from frame to frame.
class LayerPainter {
public:
    LayerPainter(const Map& map, const Layer& layer)
        : map_(map), layer_(layer), tiles_(map.render_order) {}

    bool is_for(const Layer& layer) const {
        return &layer == &layer_ && tiles_.order() == map_.render_order;
    }
    const TilePainter& tiles() const { return tiles_; }

    void draw(const Pass& pass, std::span<const Actor> actors) {
        const LayerStyle style = layer_.effective_style();
        if (!style.visible || !(style.opacity > 0)) return;
        const auto camera = pass.camera.parallax ? std::optional(pass.camera.center) : std::nullopt;
        const CallWriter writer(pass, layer_to_view(map_, style, pass.position, camera),
                                {&layer_, nullptr, style.tint, style.opacity, style.blend});
        if (!std::isfinite(writer.view().right() + writer.view().bottom())) return;
        const Box near = SpriteMesh::area_around(writer.view());
        std::vector<Sprite> sprites = actor_sprites(actors, near);
        if (const ObjectLayer* objects = layer_.objects())
            sprites = among_objects(*objects, sprites, near, pass);
        sprites_.set(std::move(sprites), writer);

        const TileLayer* tiles = layer_.tiles();
        if (tiles != nullptr && !is_far_away(*tiles, writer)) {
            tiles_.draw(*tiles, sprites_, writer);
            return;
        }
        if (tiles != nullptr) overview_.draw(*tiles, writer);
        if (const ImageLayer* image = layer_.image()) draw_image(*image, writer);
        sprites_.draw(0, sprites_.sprites().size(), writer);
    }

private:
    static bool is_far_away(const TileLayer& tiles, const CallWriter& writer) {
        const Size cell = tiles.projection().cell_size;
        const double scale = writer.to_target().x_axis.x;
        return scale < 1 &&
               std::min(cell.width, cell.height) * scale < writer.pass().options.overview_below;
    }

    std::vector<Sprite> among_objects(const ObjectLayer& objects, std::span<const Sprite> actors,
                                      Box near, const Pass& pass) const {
        std::vector<Sprite> all = object_sprites(map_, objects, near, pass.milliseconds);
        for (Sprite actor : actors) {
            const Box box = actor.bounds();
            actor.depth =
                map_.projection().pixel_to_logical({box.x + box.width / 2, actor.depth}).y;
            all.push_back(actor);
        }
        return all;
    }

    void draw_image(const ImageLayer& layer, const CallWriter& writer) {
        const Pass& pass = writer.pass();
        const Box target = Box::at({}, to_vec2(pass.camera.viewport));
        // Repeats end at the edge of a level, so that they do not cover its neighbours.
        const Box room =
            map_.frame
                ? Box::at(pass.camera.to_target(pass.position + to_vec2(map_.frame->origin())),
                          to_vec2(map_.frame->size()) * pass.camera.zoom)
                : target;
        const auto backdrop = backdrop_of(layer, writer.to_target(), room);
        if (!backdrop) return;
        const Box fill = common_part(covered_by(backdrop->fill), target);
        if (!has_area(fill)) return;

        const Quad& quad = backdrop->sprite.quad;
        const Mesh mesh{instance_of({quad.source, Affine::scaling(layer.scale)}, {})};
        if (!image_ || *image_ != mesh) image_ = std::make_shared<const Mesh>(mesh);
        MeshCall call = writer.call_for(image_, {});
        // Whole periods nearer, so that floats can hold it.
        const Vec2 period = quad.transform.apply_to_vector(to_vec2(quad.source.size()));
        call.shift = {std::fmod(quad.transform.origin.x, period.x),
                      std::fmod(quad.transform.origin.y, period.y)};
        call.origin = {};
        call.snap = false;
        call.fill = fill;
        writer.add(call, backdrop->sprite.image, 0, 1);
    }

    const Map& map_;
    const Layer& layer_;
    TilePainter tiles_;
    Overview overview_;
    SpriteMesh sprites_;
    std::shared_ptr<const Mesh> image_;
};

}  // namespace render

LayerNode::LayerNode(const Map& map, std::uint32_t layer_id) : map_(map), layer_id_(layer_id) {}
LayerNode::~LayerNode() = default;

std::vector<ChunkNode> LayerNode::chunks() const {
    std::vector<ChunkNode> nodes;
    const Layer* own = layer();
    if (own == nullptr || own->tiles() == nullptr) return nodes;
    render::Animations unused;
    const render::CellRounding rounding(*own->tiles());
    for (const Chunk* chunk : own->tiles()->chunks()) {
        const auto* built =
            painter_ && painter_->is_for(*own) ? painter_->tiles().find(*chunk) : nullptr;
        if (built != nullptr) {
            nodes.push_back({chunk->position, built->bounds, built->mesh});
        } else {
            nodes.push_back(
                {chunk->position,
                 render::ChunkMesh(*own->tiles(), *chunk, {}, rounding, 0, unused).bounds});
        }
    }
    return nodes;
}

void LayerNode::draw_content(const render::Pass& pass) {
    const Layer* own = layer();
    if (own == nullptr) {
        painter_.reset();
        return;
    }
    if (!painter_ || !painter_->is_for(*own))
        painter_ = std::make_unique<render::LayerPainter>(map_, *own);
    painter_->draw(pass, actors);
}

std::optional<Box> LayerNode::content_bounds() const {
    const Layer* own = layer();
    if (own == nullptr) return {};
    std::optional<Box> all = render::bounds_of(render::actor_sprites(actors, {}));
    for (const ChunkNode& chunk : chunks()) render::include(all, chunk.bounds);
    if (const ObjectLayer* objects = own->objects())
        render::include(all, render::bounds_of(render::object_sprites(map_, *objects, {}, 0)));
    if (const ImageLayer* image = own->image()) {
        if (const auto backdrop = render::backdrop_of(*image, {}, {}))
            render::include(all, backdrop->sprite.bounds());
    }
    if (all) all = all->moved(own->effective_style().offset);
    return all;
}

}  // namespace tileloom
