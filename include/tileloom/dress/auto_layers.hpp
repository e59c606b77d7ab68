#pragma once

#include <tileloom/map/map.hpp>

// Tells the layers that a map's own LDtk rules read and draw from those that are made by hand.
namespace tileloom {

/// For a plane of an auto-layer, or the group of such planes, that group or lone plane. Null for
/// any other layer, also for the values in such a group.
const Layer* auto_layer_of(const Layer& layer);

/// Whether an auto-layer of the map depends on the layer: as its IntGrid, or as tiles that hide its
/// own.
bool is_read_by_rules(const Map& map, const Layer& layer);

/// Fails if the planes of an auto-layer have been changed by hand, which dressing would undo.
Status check_not_painted_over(const Map& map);

}  // namespace tileloom
