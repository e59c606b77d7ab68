#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <tileloom/render/mesh_list.hpp>

// A tree of nodes that makes a `MeshList` for each frame. Use a tree from one thread at a time.
namespace tileloom {

namespace render {
class SpriteMesh;
struct Pass;
}  // namespace render

struct Camera {
    Vec2 center;           ///< In the scene's pixels. Parallax follows it.
    double zoom = 1;       ///< The target's pixels for each of the scene's. Must be positive.
    Size viewport;         ///< In the target's pixels.
    bool parallax = true;  ///< Without it, layers lie as in an editor.

    Vec2 to_scene(Vec2 on_target) const {
        return center + (on_target - to_vec2(viewport) * 0.5) / Vec2{zoom, zoom};
    }
    Vec2 to_target(Vec2 in_scene) const {
        return (in_scene - center) * zoom + to_vec2(viewport) * 0.5;
    }
    /// What it sees, in the scene's pixels.
    Box view() const { return Box::at(to_scene({}), to_vec2(viewport) / Vec2{zoom, zoom}); }
};

/// How drawing rounds to the target's pixels. No position in a map or a node changes.
enum class PixelSnap : std::uint8_t {
    none,
    position,  ///< The origin of each layer's grid.
    geometry,  ///< That, and the corners of each upright picture.
};

/// Draws its children in order. It owns none of them, and whichever of a parent and its child is
/// destroyed first lets go of the other.
class Node {
public:
    Node() = default;
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;
    virtual ~Node();

    Vec2 position;  ///< In its parent's pixels.
    bool visible = true;
    double opacity = 1;             ///< Multiplies that of each thing in it.
    std::optional<PixelSnap> snap;  ///< Without it, its parent's; at the root, `geometry`.

    Node* parent() const { return parent_; }
    std::span<Node* const> children() const { return children_; }
    /// Puts `child` on top, and takes it from its old parent. Returns false, and does nothing, if
    /// `child` is this node or holds it.
    bool add(Node& child);
    /// Leaves its parent, if it has one.
    void detach();

    /// A box that holds all it can draw, in its parent's pixels and without parallax. Tall tiles
    /// and tilesets' offsets count; a repeating image counts once. Nothing if it is empty.
    std::optional<Box> bounds() const;

private:
    friend class Scene;
    void draw_tree(render::Pass pass);
    virtual void draw_content(const render::Pass& /*pass*/) {}
    virtual std::optional<Box> content_bounds() const { return {}; }

    Node* parent_ = nullptr;
    std::vector<Node*> children_;
};

/// A picture of the game's own: a player, a monster, a coin.
struct Actor {
    const ImageSource* image = nullptr;  ///< Not owned. Without it, nothing is drawn.
    Rect source;                         ///< If empty, the whole image.
    Vec2 position;                       ///< Where it stands. Actors are sorted by this.
    Vec2 anchor{0.5, 1};                 ///< The point at `position`, in fractions of the picture.
    Vec2 scale{1, 1};                    ///< Negative to mirror it about the anchor.
    double rotation = 0;                 ///< In degrees clockwise, about the anchor.
    Color tint = white;
    double opacity = 1;
};

/// Actors between layers. Lower ones are drawn in front, and level ones as listed.
class ActorNode final : public Node {
public:
    ActorNode();
    ~ActorNode() override;

    std::vector<Actor> actors;

private:
    void draw_content(const render::Pass& pass) override;
    std::optional<Box> content_bounds() const override;

    std::unique_ptr<render::SpriteMesh> mesh_;
};

struct SceneOptions {
    /// When zooming out makes a layer's cells narrower than this on the target, it is drawn as an
    /// overview: a few textures of its tiles' mean colours. 0 always draws the tiles.
    double overview_below = 3;
    /// Past this many tiles of geometry, a layer frees the chunks that it saw longest ago.
    std::uint64_t cached_tiles = 1 << 19;
};

/// The root of a tree.
class Scene final : public Node {
public:
    SceneOptions options;

    /// Builds what is new in view or has changed, and frees what has left the maps. The list is
    /// valid until the next call. `milliseconds` is the clock that all animations share.
    const MeshList& draw(const Camera& camera, double milliseconds = 0);

private:
    MeshList list_;
};

}  // namespace tileloom
