#pragma once

#include <optional>

#include <tileloom/map/map.hpp>

// Tiled has no layer of plain numbers, so one travels as the properties of an empty group.
namespace tileloom::formats::tiled {

void pack_values(const ValueLayer& layer, std::vector<Property>& properties);

/// Takes those properties out. Nothing, with no change, if they do not make a layer.
std::optional<ValueLayer> unpack_values(Properties& properties);

}  // namespace tileloom::formats::tiled
