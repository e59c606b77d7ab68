#pragma once

#include <span>
#include <vector>

#include "scene/pass.hpp"
#include "sprites.hpp"

namespace tileloom::render {

/// Sprites that may move in any frame: objects and actors. The mesh lasts while they do not.
class SpriteMesh {
public:
    /// The view, rounded outwards so that most pans leave the same sprites in it.
    static Box area_around(Box view);

    /// Sorts them by depth.
    void set(std::vector<Sprite> sprites, const CallWriter& writer);
    std::span<const Sprite> sprites() const { return sprites_; }
    void draw(std::size_t first, std::size_t end, const CallWriter& writer) const;

private:
    std::vector<Sprite> sprites_;
    std::shared_ptr<const Mesh> mesh_;
    Vec2 anchor_;
};

/// Those that reach into `view`, or all. The depth of each is its y.
std::vector<Sprite> actor_sprites(std::span<const Actor> actors, std::optional<Box> view);

/// Grows `bounds` to hold `more`.
void include(std::optional<Box>& bounds, std::optional<Box> more);
std::optional<Box> bounds_of(std::span<const Sprite> sprites);

}  // namespace tileloom::render
