#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <tileloom/core/result.hpp>
#include <tileloom/render/map_nodes.hpp>
#include <tileloom/render/scene.hpp>

// Nodes that draw a map. They own their geometry, and never the map, its images or an actor.
// The map must stay where it is while they are used, but may be destroyed before them.
namespace tileloom {

namespace render {
class LayerPainter;
}  // namespace render

/// One chunk of a layer, as its `LayerNode` sees it.
struct ChunkNode {
    Point position;                    ///< In chunks.
    Box bounds;                        ///< Holds its tiles, before the layer's offset.
    std::shared_ptr<const Mesh> mesh;  ///< Null if it has not been drawn since it last changed.
};

/// Draws one layer of tiles, of tile objects or of an image, with the style that it has now.
/// Edits, new chunks and evicted chunks show in the next frame.
class LayerNode final : public Node {
public:
    LayerNode(const Map& map, std::uint32_t layer_id);
    LayerNode(const Map&&, std::uint32_t) = delete;
    ~LayerNode() override;

    /// Drawn among the layer's tiles, in its pixels and with its style. An actor covers the rows
    /// whose cells' centres it has reached, and the objects whose pivots it has reached.
    std::vector<Actor> actors;

    std::uint32_t layer_id() const { return layer_id_; }
    /// Null once the map has lost it. The node then draws nothing.
    const Layer* layer() const { return map_.find_layer(layer_id_); }
    /// One for each chunk that holds a tile, by row and then column.
    std::vector<ChunkNode> chunks() const;

private:
    void draw_content(const render::Pass& pass) override;
    std::optional<Box> content_bounds() const override;

    const Map& map_;
    std::uint32_t layer_id_;
    std::unique_ptr<render::LayerPainter> painter_;
};

/// A node for each of a map's tile, object and image layers, in the map's order.
class LayerNodes {
public:
    const Map& map() const { return *map_; }
    std::span<const std::unique_ptr<LayerNode>> layer_nodes() const { return nodes_; }
    /// Null if there is none.
    LayerNode* layer_node(std::uint32_t layer_id) const;
    std::vector<LayerNode*> layer_nodes_named(std::string_view name) const;

protected:
    explicit LayerNodes(const Map& map) : map_(&map) {}

    /// Follows the map's list of layers, and returns the nodes that it had to make.
    std::vector<LayerNode*> follow_map();
    /// Puts the nodes that are children of `parent` in order. Any other child stays just above
    /// the node that it followed.
    void sort_within(Node& parent) const;
    /// For good: no refresh brings it back.
    void drop(std::uint32_t layer_id);

private:
    const Map* map_;
    std::vector<std::unique_ptr<LayerNode>> nodes_;
    std::set<std::uint32_t> dropped_;
};

/// Draws a whole map. To draw between its layers, use a `MapView`.
class MapNode final : public Node, public LayerNodes {
public:
    explicit MapNode(const Map& map, std::string key = {});
    explicit MapNode(const Map&&, std::string = {}) = delete;

    std::string asset_key;  ///< The game's name for the map, by which a saved node finds it again.

    /// Call it after adding, removing or reordering layers. The nodes of the others stay the same
    /// objects, and keep their geometry.
    void refresh_layers();
};

/// A layer's id, or a name that only one layer has. A group stands for all that is in it.
using LayerSelector = std::variant<std::uint32_t, std::string>;

/// It selects layers, and never reorders them.
struct BandDefinition {
    std::string name;
    std::vector<LayerSelector> layers;
};

/// A map's layer nodes, grouped into named bands that the game puts among its own nodes.
///
/// It owns the bands and the layer nodes, which leave their parents when it is destroyed and stay
/// in place when it is moved. A layer in no band has a node with no parent.
class MapView final : public LayerNodes {
public:
    /// Fails on a band's name that repeats, a layer that is unknown, ambiguous or never drawn, and
    /// a layer that is selected twice.
    static Result<MapView> create(const Map& map, std::vector<BandDefinition> bands = {});
    static Result<MapView> create(const Map&&, std::vector<BandDefinition> = {}) = delete;

    /// The error lists the bands that there are.
    Result<Node*> band(std::string_view name) const;
    /// Destroys it and its layers' nodes. Returns whether there was one.
    bool remove_band(std::string_view name);

    /// Call it after adding, removing or reordering layers. Bands and the other layers' nodes stay
    /// the same objects, in the same parents. A new layer joins the first band that selects it
    /// without ambiguity.
    void refresh_layers();

private:
    struct Band {
        BandDefinition definition;
        std::unique_ptr<Node> node;
        std::vector<std::uint32_t> members;  ///< Wherever the game has since put their nodes.
    };

    explicit MapView(const Map& map) : LayerNodes(map) {}

    std::vector<Band> bands_;
};

}  // namespace tileloom
