#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <tileloom/map/tileset.hpp>

namespace tileloom {

/// A map's tilesets, in the order that `Tile::tileset` counts them.
class TilesetList {
public:
    std::size_t size() const { return tilesets_.size(); }
    bool empty() const { return tilesets_.empty(); }
    auto begin() const { return tilesets_.begin(); }
    auto end() const { return tilesets_.end(); }
    const std::shared_ptr<const Tileset>& operator[](std::size_t index) const {
        return tilesets_[index];
    }

    std::optional<std::uint32_t> index_of(std::string_view name) const;

    /// Returns its index. Fails on a name already in use, or past `Tile::max_tilesets`.
    Result<std::uint32_t> add(std::shared_ptr<const Tileset> tileset);

    /// Whether the tile is empty, or one that its tileset has.
    bool accepts(Tile tile) const {
        // The id of the empty tile wraps round to 0 here.
        return tile.id() + 1 <= gapless_ids_[tile.tileset()] || has_past_a_gap(tile);
    }
    /// As `accepts`, with the reason.
    Status check(Tile tile) const;

    /// Null for an empty or unknown tile, and for one that its tileset says nothing about.
    const TileData* data(Tile tile) const;

private:
    bool has_past_a_gap(Tile tile) const;

    std::vector<std::shared_ptr<const Tileset>> tilesets_;
    std::array<std::uint32_t, Tile::max_tilesets> gapless_ids_{};
};

}  // namespace tileloom
