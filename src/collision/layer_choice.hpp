#pragma once

#include <vector>

#include <tileloom/map/map.hpp>

#include "context.hpp"

namespace tileloom::collision {

struct ChosenLayer {
    const Layer* layer = nullptr;
    bool is_marker = false;  ///< A tile layer whose every painted cell is solid.
};

/// The layers that the options choose, from the bottom up.
Result<std::vector<ChosenLayer>> choose_layers(const Map& map, Context& context);

/// Whether the tile shows that its layer is art with collision of its own, and no marker layer.
bool rules_out_marker(const Layer& layer, Tile tile, const CollisionOptions& options);

}  // namespace tileloom::collision
