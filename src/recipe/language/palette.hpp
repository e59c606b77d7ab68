#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include <tileloom/core/spelling.hpp>
#include <tileloom/map/map.hpp>
#include <tileloom/map/poses.hpp>
#include <tileloom/map/tileset.hpp>
#include <tileloom/recipe/tile_model.hpp>

namespace tileloom::recipe {

/// The tileset itself, unless one of the others has its name.
Result<std::shared_ptr<const Tileset>> with_free_name(std::shared_ptr<const Tileset> tileset,
                                                      const TilesetList& others);

/// A recipe's tilesets, and every tile that it can place. A tile layer holds labels: 0 is empty,
/// and any other is a sprite's index plus one.
class Palette {
public:
    const TilesetList& tilesets() const { return tilesets_; }
    const std::vector<Sprite>& sprites() const { return sprites_; }
    /// More sprites were asked for than a label can tell apart.
    bool overflowed() const { return overflowed_; }

    /// Returns its index. One that is cut from the same image in the same way is added only once,
    /// and another with a name in use is renamed.
    Result<std::uint32_t> add(std::shared_ptr<const Tileset> tileset);
    /// For one that the recipe lists. It may cut an image again, to give it other names or
    /// terrains.
    Result<std::uint32_t> add_listed(std::shared_ptr<const Tileset> tileset);
    /// Steps place values as the tiles of a tileset that has no pictures.
    Result<std::uint32_t> add_values(const std::string& name,
                                     const std::map<std::int32_t, ValueLayer::Meaning>& legend,
                                     Size cell_size);
    /// Whether it has any tileset but those of values.
    bool has_art() const { return tilesets_.size() > value_tilesets_; }

    /// `tile` counts this palette's tilesets. Without a name, the tile's class or id gives one.
    std::uint16_t label_of(Tile tile, std::string name = {});
    /// The same for a tile that `autotile` may choose, which does not count as laid.
    std::uint16_t label_of_terrain(Tile tile, std::string name);
    const std::set<std::uint16_t>& laid_labels() const { return laid_; }

    /// By class, by the property "name", as "TILESET ID" or "TILESET.ID", or only "ID" in the first
    /// tileset. Any of these may end as `spell_turns` does.
    std::vector<Tile> find(std::string_view name) const;
    std::vector<std::string_view> tile_names() const { return names_of(named_); }

private:
    std::vector<Tile> find_unturned(std::string_view name) const;
    Result<std::uint32_t> append(std::shared_ptr<const Tileset> tileset);

    TilesetList tilesets_;
    /// Each name's tiles, from the first tileset that has it.
    std::map<std::string, std::vector<Tile>, std::less<>> named_;
    std::vector<Sprite> sprites_;
    std::map<std::uint32_t, std::uint16_t> labels_;
    std::set<std::string> names_in_use_;
    std::set<std::uint16_t> laid_;
    std::size_t value_tilesets_ = 0;
    bool overflowed_ = false;
};

}  // namespace tileloom::recipe
