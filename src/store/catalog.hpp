#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <tileloom/map/map.hpp>

namespace tileloom::store {

/// What a tile can be recognised by once its number has changed. Any of it may be missing.
struct TileMarks {
    Tile tile;         ///< Not turned.
    std::string name;  ///< Its property "name", or else its class.
    std::string class_name;
    /// For each terrain set that has it, the set's name and the colours at its sides and corners.
    std::vector<std::string> terrains;
    std::uint64_t picture = 0;  ///< A hash of its pixels; 0 if they are unknown or transparent.

    bool has_name_or_terrain() const { return !name.empty() || !terrains.empty(); }
    friend bool operator==(const TileMarks&, const TileMarks&) = default;
};

/// The marks of a map's tiles, and the scale of its entities.
struct Catalog {
    Size cell_size;                   ///< In logical pixels. Empty if it is unknown.
    std::vector<std::string> sheets;  ///< By tileset, the file name of its image, if it has one.
    std::vector<TileMarks> tiles;     ///< Of the tiles that have marks, sorted by tileset and id.

    static Catalog of(const Map& map);
    /// The marks of `tile` in any orientation. Null if it has none.
    const TileMarks* find(Tile tile) const;

    friend bool operator==(const Catalog&, const Catalog&) = default;
};

}  // namespace tileloom::store
