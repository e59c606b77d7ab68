#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include <tileloom/collision/geometry.hpp>

#include "program/program.hpp"

namespace tileloom::recipe {

/// A map with a recipe's tilesets, properties and empty layers, and how a level is shown in it.
struct MapFrame {
    /// For the cells of `area`. Without one, the map is infinite.
    static Result<MapFrame> create(const RecipeProgram& program, std::uint64_t seed,
                                   std::optional<Rect> area);

    /// In a map that starts at the cell `origin`.
    MapObject object_of(const LevelEntity& entity, Point origin) const;
    Layer* layer_of(const LevelEntity& entity) const;
    /// The recipe's own layers keep their names.
    std::string free_name(std::string name) const;

    Map map;
    std::vector<Tile> tiles;       ///< By label.
    std::array<Tile, 2> blocking;  ///< By walkability.
    std::vector<Layer*> layers;    ///< Null for a plane of a finite map.
    Layer* entities = nullptr;
    Layer* blocked = nullptr;
    std::span<const PieceObject> originals;  ///< The program's.
    std::vector<Layer*> piece_layers;        ///< None in an infinite map.
};

Result<Layer*> add_recipe_layer(Map& map, const RecipeProgram& program, const std::string& name);

/// What a sprite, or null, comes to on a layer of values.
inline std::int32_t value_of(const Sprite* sprite, const LayerLook& look) {
    const bool is_value = sprite != nullptr && sprite->tileset == look.value_tileset;
    return is_value ? static_cast<std::int32_t>(sprite->sheet_id) : 0;
}

/// `blocked` is the layer of the cells that are not walkable, or null.
CollisionLayerSettings collision_settings(const RecipeProgram& program, std::string name,
                                          const Layer* blocked);

}  // namespace tileloom::recipe
