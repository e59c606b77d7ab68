#pragma once

#include "tiled/write/cells.hpp"

namespace tileloom::formats::tiled {

/// The entries of a map's top layers, each with its members.
json::Array write_layers(const Map& map, const Canvas& canvas, const Numbering& numbering,
                         Writing& writing);

/// Gives a layer's entry what every kind of layer has.
void write_layer_basics(std::uint32_t id, const std::string& name, const LayerStyle& style,
                        Entry& entry);

}  // namespace tileloom::formats::tiled
