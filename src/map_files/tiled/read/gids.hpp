#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include <tileloom/map/tileset.hpp>

#include "tiled/vocabulary.hpp"

namespace tileloom::formats::tiled {

/// Turns the global tile ids of one file into the tiles of a map.
class GidTable {
public:
    explicit GidTable(const TilesetList& tilesets) : tilesets_(&tilesets) {}

    void add(std::uint32_t first_gid, std::uint32_t tileset_index);

    /// Nothing if no tileset has that gid.
    std::optional<Tile> find(std::uint32_t gid) const;
    /// Says why `find` gave nothing. `holder` is such as `cell (3, 4) of layer "ground"`.
    Error refusal(std::uint32_t gid, const std::string& holder) const;

    /// Converts `gids` to `tiles`. Returns the index of the first gid that no tileset has, or their
    /// count.
    std::size_t find_all(std::span<const std::uint32_t> gids, std::span<Tile> tiles);

private:
    const TilesetList* tilesets_;
    std::map<std::uint32_t, std::uint32_t> by_first_gid_;
    std::vector<Tile> remembered_;  ///< By gid, without its flags.
};

}  // namespace tileloom::formats::tiled
