#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "matching.hpp"

namespace tileloom::store {

/// From the tiles of one edition to those of another.
class Translation {
public:
    /// `tilesets` are those of `to`, and must outlive it.
    Translation(Edition from, const Edition& to, const TilesetList& tilesets);

    const Edition& from() const { return from_; }
    /// Nothing if the tile is gone.
    std::optional<Tile> operator()(Tile tile) const { return same_ ? tile : look_up(tile); }
    /// Scales an entity's shape by the change in cell size, so that it covers the same cells.
    void rescale(Shape& shape) const;
    /// Whether both editions have just the same tiles.
    bool is_trivial() const { return same_; }
    /// Whether every tile that `from` knows is still there, under the same number.
    bool keeps_numbers() const;

    /// The catalog of `from`, with the pictures that it lacks taken from the tiles of `to`.
    Catalog catalog_with_pictures(const Catalog& to) const;

    /// For a warning: what `from` calls that tile.
    std::string name_of(Tile tile) const;
    /// The tiles with a name or a terrain that are gone.
    std::vector<Tile> lost_tiles() const;
    std::vector<std::string> lost_tilesets() const;

private:
    void follow_given_names(const Edition& to);
    std::optional<Tile> look_up(Tile tile) const;

    Edition from_;
    const TilesetList* tilesets_;
    Size cell_size_;
    bool same_;
    Matching matching_;
    /// By word, the tiles that `WorldOrigin::tile_names` decides, which may be turned.
    std::unordered_map<std::uint32_t, std::optional<Tile>> given_;
};

/// The translations from a file's editions to the one that it was opened with.
class Translations {
public:
    Translations(Database& database, const Edition& current, const TilesetList& tilesets)
        : database_(database), current_(current), tilesets_(tilesets) {}

    Result<const Translation*> from(std::int64_t edition);
    Result<const Renames*> layers();

private:
    Database& database_;
    const Edition& current_;
    const TilesetList& tilesets_;
    std::map<std::int64_t, Translation> known_;
    std::optional<Renames> renames_;
};

}  // namespace tileloom::store
