#pragma once

#include <span>
#include <vector>

#include "boxes.hpp"
#include "scene/pass.hpp"
#include "sprites.hpp"

namespace tileloom::render {

/// Sprites that may move in any frame: objects and actors. The mesh is kept while none moves.
class SpriteMesh {
public:
    /// The view, rounded outwards so that most pans leave the same sprites in it.
    static Box area_around(Box view) { return rounded_outwards(view, 1024); }

    /// Sorts the sprites by depth.
    void set(std::vector<Sprite> sprites, const CallWriter& writer);
    std::span<const Sprite> sprites() const { return sprites_; }
    void draw(std::size_t first, std::size_t end, const CallWriter& writer) const;

private:
    std::vector<Sprite> sprites_;
    std::shared_ptr<const Mesh> mesh_;
    Vec2 anchor_;
};

/// The actors that reach into `view`, or all without one. A sprite's depth is its actor's y.
std::vector<Sprite> actor_sprites(std::span<const Actor> actors, std::optional<Box> view);

std::optional<Box> bounds_of(std::span<const Sprite> sprites);

}  // namespace tileloom::render
