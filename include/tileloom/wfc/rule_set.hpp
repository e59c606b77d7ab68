#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/core/geometry.hpp>
#include <tileloom/core/grid.hpp>
#include <tileloom/core/result.hpp>
#include <tileloom/wfc/rule_set.hpp>

namespace tileloom::wfc {

/// A tile's place in its rule set.
using TileIndex = std::uint16_t;

inline constexpr std::size_t max_tiles = 65'535;

/// Any number that stands for what a tile shows on one side. Tiles that share a face share its
/// neighbours, which keeps large sets small.
using Face = std::uint32_t;

struct RuleSetSettings {
    struct Tile {
        std::string name;  ///< For messages. Empty means the index.
        /// Biases each pick; it is not a share of the map. 0 means never picked, only pinned.
        double weight = 1;
        /// Indexed by `Side`. By default, all four faces are the tile's own index.
        std::optional<std::array<Face, 4>> faces;
        /// Indexed by `Side`: keeps the tile off that edge of a map that does not wrap.
        std::array<bool, 4> needs_neighbour{};
    };

    /// A tile with `face` on `side` may touch a tile with `neighbour` on the opposite side. The
    /// same pair seen from the other tile is implied.
    struct Fit {
        Face face;
        Side side;
        Face neighbour;
    };

    std::vector<Tile> tiles;
    std::vector<Fit> fits;
};

struct Adjacency;

/// Which tiles may be neighbours. Immutable, cheap to copy, and safe to share between threads.
///
/// Reuse a rule set for many maps. It caches the background that its first large map found, and the
/// working memory of its last small map.
class RuleSet {
public:
    /// Fails unless there are 1 to `max_tiles` tiles, and every weight is finite and not negative.
    static Result<RuleSet> create(const RuleSetSettings& settings);

    std::size_t tile_count() const;
    const std::string& name(TileIndex tile) const;
    double weight(TileIndex tile) const;

    /// Whether `neighbour` may stand on that side of `tile`.
    bool fits(TileIndex tile, Side side, TileIndex neighbour) const;

    /// The tiles that may stand on that side of `tile`, ascending.
    std::vector<TileIndex> neighbours(TileIndex tile, Side side) const;

private:
    friend struct Adjacency;
    explicit RuleSet(std::shared_ptr<const Adjacency> adjacency)
        : adjacency_(std::move(adjacency)) {}

    std::shared_ptr<const Adjacency> adjacency_;
};

/// Adds a copy of each of `parts`, row by row, and returns the first. The copies stand only
/// together, in that arrangement and uncut by the map's edge; outwardly they fit what the originals
/// do. Give the originals weight 0 unless they may also stand alone.
Result<TileIndex> add_prop(RuleSetSettings& settings, const Grid<TileIndex>& parts,
                           double weight = 1);

}  // namespace tileloom::wfc
