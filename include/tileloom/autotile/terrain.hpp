#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <tileloom/autotile/autotile.hpp>

// Autotiles one colour of a tileset's terrain set.
namespace tileloom {

struct TerrainSetId {
    std::uint32_t tileset = 0;  ///< An index into the map's tilesets,
    std::uint32_t index = 0;    ///< and one into that tileset's terrain sets.
};

struct Terrain {
    TerrainSetId set;
    std::uint8_t color = 1;  ///< 1 is the set's first.
};

/// The first set of that name that has the colour, by default its first. An error lists the names
/// that there are.
Result<Terrain> find_terrain(const TilesetList& tilesets, std::string_view set_name,
                             std::optional<std::string_view> color_name = {});

struct TerrainOptions {
    /// The colour that the terrain borders on, or 0 for none. By default, the one that it has most
    /// transitions to, with other colours filling the gaps.
    std::optional<std::uint8_t> background;
    /// As in `WangSetSettings`. A transition that stays flipped no longer fits its neighbours.
    bool keep_flips = false;
    bool use_nearest = false;
};

/// The tiles of `terrain`, with their probabilities and the turns that their tileset allows, for
/// use on `layer` or another with its tilesets and grid. A mixed set becomes a blob set.
/// A plain tile of the background is the set's lone cell, and so a member: on a layer that is also
/// painted with the background, give `autotile` a `match`, or use a `TerrainBrush`.
/// Fails if the set or a colour does not exist, or no tile shows the terrain.
Result<WangSet> make_wang_set(const TileLayer& layer, Terrain terrain,
                              const TerrainOptions& options = {});

/// Takes every cell that holds any tile for `terrain`, and gives it the tile that fits its
/// neighbours. Empty cells stay empty, and a second call changes nothing.
///
/// It is `autotile` with `make_wang_set`, and `any_tile` unless `pass` has a `match`.
Result<AutotileReport> apply_terrain(TileLayer& layer, Terrain terrain,
                                     const TerrainOptions& options = {}, AutotileOptions pass = {});

}  // namespace tileloom
