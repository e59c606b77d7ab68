#pragma once

#include <map>
#include <optional>
#include <vector>

#include "program/program.hpp"

namespace tileloom::recipe {

/// Which of a map's layers and tiles are which of a recipe's.
class SketchLink {
public:
    /// For a tile that the recipe cannot place.
    static constexpr std::uint16_t unknown = UINT16_MAX;

    SketchLink(Map& map, const RecipeProgram& program);

    /// Whether LDtk's rules draw that layer of the recipe, which is then neither read nor
    /// written.
    bool is_left_to_rules(std::size_t layer) const { return left_to_rules_[layer]; }
    /// Layers count as the recipe's do. One that the map lacks is empty.
    std::uint16_t label_at(std::size_t layer, Point cell) const;
    /// Adds the layer or the tileset if the map lacks it.
    Status set_label(std::size_t layer, Point cell, std::uint16_t label);

private:
    void link_layers();
    void leave_unlinked_art_to_rules();
    Status add_layer(std::size_t index);
    std::optional<std::uint32_t> twin_of(const Tileset& tileset) const;
    Result<Tile> tile_for(const Sprite& sprite);
    const LayerLook& look_of(std::size_t layer) const;

    Map& map_;
    const RecipeProgram& program_;
    std::vector<Layer*> layers_;
    std::vector<bool> left_to_rules_;
    std::vector<std::optional<std::uint32_t>> tilesets_;  ///< The map's, for each of the recipe's.
    std::map<std::uint32_t, std::uint16_t> label_of_word_;
    std::map<std::pair<std::uint32_t, std::int64_t>, std::uint16_t> label_of_value_;
};

}  // namespace tileloom::recipe
