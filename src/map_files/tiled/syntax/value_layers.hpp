#pragma once

#include <optional>

#include <tileloom/map/map.hpp>

// Tiled has no layer of plain numbers, so one travels as the properties of an empty group.
namespace tileloom::formats::tiled {

void pack_values(const ValueLayer& layer, std::vector<Property>& properties);

/// Removes what `pack_values` added, and returns the layer. Changes nothing if there is no such
/// layer.
std::optional<ValueLayer> unpack_values(Properties& properties);

}  // namespace tileloom::formats::tiled
