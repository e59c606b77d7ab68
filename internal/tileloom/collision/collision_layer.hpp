#pragma once

#include <optional>
#include <vector>

#include <tileloom/collision/geometry.hpp>
#include <tileloom/map/map.hpp>

namespace tileloom {

/// Keeps the layer "collision" of a generated map true to its tiles, and keeps the objects that the
/// user added to it.
///
/// A map does not say how that layer was made, or which objects are the user's. Both are found by
/// working the collision out again and comparing, so make this before the tiles change.
class CollisionLayer {
public:
    /// Nothing unless Tileloom gave the map such a layer. `outlines` decides if the layer itself
    /// does not, as when it is empty. The map must outlive it.
    static std::optional<CollisionLayer> of(Map& map, bool outlines = false);

    const Layer& layer() const { return *layer_; }

    /// Objects that stay the same keep their ids.
    Status renew();

private:
    CollisionLayer(Map& map, Layer& layer) : map_(&map), layer_(&layer) {}

    void find_outdated(const std::vector<MapObject>& fresh);

    Map* map_;
    Layer* layer_;
    CollisionOptions options_;
    bool outlines_ = false;
    std::vector<bool> is_derived_;  ///< For each object of the layer.
};

}  // namespace tileloom
