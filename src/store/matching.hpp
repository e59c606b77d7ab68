#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "edition.hpp"

namespace tileloom::store {

/// Which tile of a later edition each tile of an earlier one is. No tile in it is turned.
class Matching {
public:
    /// Pairs tilesets at once, and tiles in `pair_by_marks`.
    Matching(const Edition& from, const Edition& to);

    /// The later edition's index for that tileset.
    std::optional<std::uint32_t> tileset(std::uint32_t index) const {
        return index < tilesets_.size() ? tilesets_[index] : std::nullopt;
    }

    /// Without `now`, the tile is gone. The first answer for a tile stands.
    void pair(Tile old, std::optional<Tile> now);
    /// Pairs the other tiles of `from`, those with the most marks in common first.
    void pair_by_marks(const Catalog& from, const Catalog& to);

    /// The later tile for `old`, or nothing if it is gone. A tile that was never paired keeps its
    /// id, unless another has moved there.
    std::optional<Tile> operator()(Tile old) const;

private:
    using Tiles = std::vector<Tile>;

    void run_pass(unsigned pass, const Catalog& from, const Catalog& to);
    void pair_alike(unsigned pass, Tiles olds, Tiles news);

    std::vector<std::optional<std::uint32_t>> tilesets_;
    std::unordered_map<std::uint32_t, std::optional<Tile>> paired_;  ///< By word.
    std::unordered_set<std::uint32_t> taken_;
};

}  // namespace tileloom::store
