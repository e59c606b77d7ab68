#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <tileloom/core/result.hpp>
#include <tileloom/render/map_nodes.hpp>

namespace tileloom {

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
