#include "scene/sprite_mesh.hpp"

namespace tileloom::render {

void SpriteMesh::set(std::vector<Sprite> sprites, const CallWriter& writer) {
    sprites_ = std::move(sprites);
    sort_by_depth(sprites_);
    anchor_ = area_around(writer.view()).origin();
    Mesh mesh;
    mesh.reserve(sprites_.size());
    for (const Sprite& sprite : sprites_) mesh.push_back(instance_of(sprite.quad, anchor_));
    if (!mesh_ || *mesh_ != mesh) mesh_ = std::make_shared<const Mesh>(std::move(mesh));
}

void SpriteMesh::draw(std::size_t first, std::size_t end, const CallWriter& writer) const {
    if (first == end) return;
    MeshCall call = writer.call_for(mesh_, anchor_);
    const Paint layer = call;
    for (std::size_t index = first; index < end; ++index) {
        const Sprite& sprite = sprites_[index];
        call.tint = multiply(layer.tint, sprite.tint);
        call.opacity = layer.opacity * sprite.opacity;
        writer.add(call, sprite.image, static_cast<std::uint32_t>(index), 1);
    }
}

std::vector<Sprite> actor_sprites(std::span<const Actor> actors, std::optional<Box> view) {
    std::vector<Sprite> sprites;
    for (const Actor& actor : actors) {
        if (actor.image == nullptr) continue;
        const Size whole = actor.image->pixels ? actor.image->pixels->size() : actor.image->size;
        const Rect source = actor.source.empty() ? Rect::at({}, whole) : actor.source;
        const Affine placement = Affine::translation(-actor.anchor * to_vec2(source.size()))
                                     .then(Affine::scaling(actor.scale))
                                     .then(Affine::rotation(actor.rotation))
                                     .then(Affine::translation(actor.position));
        const Sprite sprite{
            actor.image, {source, placement}, actor.opacity, actor.tint, actor.position.y};
        if (has_area(sprite.bounds()) && (!view || overlap(sprite.bounds(), *view)))
            sprites.push_back(sprite);
    }
    return sprites;
}

std::optional<Box> bounds_of(std::span<const Sprite> sprites) {
    std::optional<Box> bounds;
    for (const Sprite& sprite : sprites) include(bounds, sprite.bounds());
    return bounds;
}

}  // namespace tileloom::render
