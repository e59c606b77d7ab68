#pragma once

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

}  // namespace tileloom::wfc
