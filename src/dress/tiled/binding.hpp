#pragma once

#include "tiled/rule_map.hpp"

// How rule maps meet one map: which of them apply, and which of its tilesets and layers they mean.
namespace tileloom::dressing::automap {

struct BoundTileset {
    std::shared_ptr<const Tileset> tileset;
    std::optional<std::string> file;  ///< As `TiledNotes::tileset_file`.
};

/// All that compiled rules take from the map, so equal bindings can share them.
struct Binding {
    /// The map's, and then those that it lacks.
    std::vector<BoundTileset> tilesets;
    /// For each rule map, the places of its tilesets in `tilesets`. Nothing if it does not apply.
    std::vector<std::optional<std::vector<std::uint32_t>>> places;
    std::vector<bool> is_locked;  ///< For each target.
    bool is_infinite = false;

    bool compiles_like(const Binding& other) const;
};

/// Without a `map_name`, every rule map applies.
Result<Binding> bind_rules(const RuleBook& book, const Map& map,
                           const std::optional<std::string>& map_name,
                           std::vector<Diagnostic>& warnings);

/// The lowest layer of its name and kind, or null.
Layer* find_target(Map& map, const Target& target);

/// Under another name if its own is taken.
Status add_tileset(Map& map, const BoundTileset& bound, const TiledNotes& notes);

/// The same tile, of the tileset at another index.
constexpr Tile in_tileset(Tile tile, std::uint32_t tileset) {
    return *Tile::pack(tile.id(), tileset, tile.orientation());
}

}  // namespace tileloom::dressing::automap
