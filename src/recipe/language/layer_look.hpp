#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include <tileloom/map/map.hpp>

namespace tileloom::recipe {

/// All that is known of one of a recipe's tile layers, besides its cells.
struct LayerLook {
    std::string class_name;
    Properties properties;
    LayerStyle style;
    /// Only a layer of values has one. The ids of its tiles are the values.
    std::optional<std::uint32_t> value_tileset;
    std::map<std::int32_t, ValueLayer::Meaning> legend;

    bool is_listed = false;     ///< Under `layers`,
    bool is_described = false;  ///< and there with keys of its own.
    bool is_drawn_on = false;
    /// If a piece gave it this look: the name that the layer has in that piece.
    std::optional<std::string> name_in_piece;

    bool is_dual = false;
    /// The dual grid has one more row and column than the level. For a label in the level's last,
    /// these are the labels to its right, below it, and diagonally beyond it.
    std::map<std::uint16_t, std::array<std::uint16_t, 3>> dual_rim;
};

}  // namespace tileloom::recipe
