#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <tileloom/autotile/autotile.hpp>
#include <tileloom/map/map.hpp>

// Autotiles one colour of a tileset's terrain set.
namespace tileloom {

struct TerrainSetId {
    std::uint32_t tileset = 0;  ///< An index into the map's tilesets.
    std::uint32_t index = 0;    ///< An index into that tileset's terrain sets.
};

struct Terrain {
    TerrainSetId set;
    std::uint8_t color = 1;  ///< 1 is the set's first.
};

/// Finds the first set of that name that has the colour, which defaults to the set's first. An
/// error lists the names that exist.
Result<Terrain> find_terrain(const TilesetList& tilesets, std::string_view set_name,
                             std::optional<std::string_view> color_name = {});

struct TerrainOptions {
    /// The colour that the terrain borders on, or 0 for none. By default, the colour that `beneath`
    /// shows there, or else the colour to which the terrain has most transitions.
    std::optional<std::uint8_t> background;
    /// As in `WangSetSettings`. A transition that stays flipped no longer fits its neighbours.
    bool keep_flips = false;
    bool use_nearest = false;
    /// Layers of the same map, from the top down. `make_wang_set` ignores this list.
    std::vector<const TileLayer*> beneath;
};

/// For `TerrainOptions::beneath`: the visible tile layers under `layer` that share its grid and
/// offset.
std::vector<const TileLayer*> layers_beneath(const Map& map, const Layer& layer);

/// The tiles of `terrain`, with their probabilities and the turns that their tileset allows, for
/// use on `layer` or another with its tilesets and grid. A mixed set becomes a blob set.
/// A plain tile of the background is the set's lone cell, and so a member: on a layer that is also
/// painted with the background, give `autotile` a `match`, or use a `TerrainBrush`.
/// Fails if the set or a colour does not exist, or no tile shows the terrain.
Result<WangSet> make_wang_set(const TileLayer& layer, Terrain terrain,
                              const TerrainOptions& options = {});

/// Takes every cell that holds any tile for `terrain`, and gives it the tile that fits its
/// neighbours. If `pass` has a `match`, that says which cells. A second call changes nothing.
///
/// Empty cells stay empty, except beside a stroke of a corner set that is too thin to hold its own
/// transitions.
Result<AutotileReport> apply_terrain(TileLayer& layer, Terrain terrain,
                                     const TerrainOptions& options = {}, AutotileOptions pass = {});

/// Draws those same cells on the dual grid, where the outline of a corner set is just that of the
/// cells. `layer` keeps its tiles, for logic and collision, and is hidden. The picture goes into
/// the layer "NAME dual", which is added above it unless an earlier call did so.
///
/// The lowest tile layer of a finite map gets the background too, away from the terrain.
/// Fails as `make_wang_set` does, on another kind of set or layer, and on a staggered grid.
Result<AutotileReport> apply_dual_terrain(Map& map, Layer& layer, Terrain terrain,
                                          const TerrainOptions& options = {},
                                          AutotileOptions pass = {});

}  // namespace tileloom
