#pragma once

#include <array>
#include <optional>
#include <vector>

#include "program/program.hpp"

namespace tileloom::recipe {

/// A map with a recipe's tilesets, properties and empty layers, and how a level is shown in it.
struct MapFrame {
    /// For the cells of `area`. Without one, the map is infinite.
    static Result<MapFrame> create(const RecipeProgram& program, std::uint64_t seed,
                                   std::optional<Rect> area);

    /// In a map that starts at the cell `origin`.
    MapObject object_of(const LevelEntity& entity, Point origin) const;
    /// The recipe's own layers keep their names.
    std::string free_name(std::string name) const;

    Map map;
    std::vector<Tile> tiles;       ///< By label.
    std::array<Tile, 2> blocking;  ///< By walkability.
    std::vector<Layer*> layers;
    Layer* entities = nullptr;
    Layer* blocked = nullptr;
};

}  // namespace tileloom::recipe
