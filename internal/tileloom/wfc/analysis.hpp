#pragma once

#include <optional>
#include <span>
#include <vector>

#include <tileloom/wfc/rule_set.hpp>

namespace tileloom::wfc {

struct TileSide {
    TileIndex tile;
    Side side;

    friend bool operator==(TileSide, TileSide) = default;
};

/// Faults that can be found without making a map. The tiles named can stand at most near the
/// edge of a map that does not wrap.
struct Analysis {
    std::vector<TileSide> unmatched;  ///< Sides that no tile fits.
    /// Other tiles that cannot be surrounded, because what they need does not fit together or has
    /// weight 0. Every entry is proved; in a very large set some may be missed.
    std::vector<TileIndex> unplaceable;
};

Analysis analyse(const RuleSet& rules);

/// The tiles that may stand on that side of any of `tiles`, ascending.
std::vector<TileIndex> tiles_beside(const RuleSet& rules, std::span<const TileIndex> tiles,
                                    Side side);

/// Two neighbours of a tile, between which no tile fits to fill the corner.
struct MissingCorner {
    Side side;         ///< The corner lies between this side and the next one clockwise.
    TileIndex first;   ///< The neighbour on `side`.
    TileIndex second;  ///< The neighbour on the next side.
};

/// A corner that no choice of the tile's neighbours can fill. Names the heaviest neighbours.
std::optional<MissingCorner> find_missing_corner(const RuleSet& rules, TileIndex tile);

/// Weighted tiles that cannot be part of a large map, because on one side only other such tiles
/// fit. Causes come before their consequences. This is far quicker than `analyse`, and finds fewer.
/// Tiles of the `ground` need nothing below them.
std::vector<TileSide> find_dead_ends(const RuleSet& rules, std::span<const TileIndex> ground = {});

}  // namespace tileloom::wfc
