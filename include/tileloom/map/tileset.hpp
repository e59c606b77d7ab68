#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/core/result.hpp>
#include <tileloom/map/object.hpp>
#include <tileloom/map/properties.hpp>

namespace tileloom {

/// Which terrain lies at each side and corner of a tile, clockwise: top, top right, right and so
/// on to top left. 0 is none, and 1 is the set's first colour.
using TerrainPattern = std::array<std::uint8_t, 8>;

struct TerrainColor {
    std::string name;
    std::string class_name;
    Color color;
    std::optional<std::uint32_t> icon;  ///< The tile that stands for it in an editor.
    double probability = 1;
    Properties properties;
    Notes notes;
};

struct TerrainTile {
    std::uint32_t id = 0;
    TerrainPattern pattern{};
    Notes notes;
};

/// Says which terrains the tiles of a tileset show, and so how they join. Also called a Wang set.
struct TerrainSet {
    enum class Kind : std::uint8_t { corner, edge, mixed };

    std::string name;
    std::string class_name;
    Kind kind = Kind::mixed;
    std::optional<std::uint32_t> icon;
    std::vector<TerrainColor> colors;  ///< At most 255.
    std::vector<TerrainTile> tiles;
    Properties properties;
    Notes notes;
};

struct Frame {
    std::uint32_t id = 0;
    std::uint32_t milliseconds = 0;
    Notes notes;
};

/// What a tileset says about one tile.
struct TileData {
    std::string class_name;
    Properties properties;
    double probability = 1;  ///< Its weight among tiles that fit equally well.
    std::vector<Frame> animation;
    std::vector<MapObject> collision;  ///< See `Tileset::collision_to_picture`.
    std::optional<ImageSource> image;  ///< In a collection.
    std::optional<Rect> source;        ///< The part of `image` to use, if not all of it.
    Notes notes;
};

/// How autotiling may turn and mirror tiles to fill a terrain set's gaps.
struct AllowedTurns {
    bool flip_x = false;
    bool flip_y = false;
    bool rotate = false;
    bool prefer_unturned = false;

    friend constexpr bool operator==(AllowedTurns, AllowedTurns) = default;
};

struct TilesetSettings {
    std::string name;
    std::string class_name;
    /// Cut into a grid, and numbered row by row from 0. Without it, the tileset is a collection:
    /// its tiles are those of `tiles`, whose ids may have gaps. One with no image is transparent.
    std::optional<ImageSource> sheet;
    Size tile_size;            ///< In pixels, as are the margin, the spacing and the offset.
    std::int32_t margin = 0;   ///< Before the first row and column.
    std::int32_t spacing = 0;  ///< Between tiles.
    /// Both default to all that fit the sheet. If its size is unknown, any id is then accepted.
    std::optional<std::int32_t> columns;
    std::optional<std::uint32_t> tile_count;

    Point draw_offset;
    bool fit_to_cell = false;  ///< Tile layers scale its tiles to their cells.
    bool keep_aspect = false;  ///< A scaled tile is centred in its box and not stretched.
    /// The diamond at the foot of each tile, if collision shapes are given in its logical space.
    std::optional<Size> isometric_grid;

    std::map<std::uint32_t, TileData> tiles;  ///< By id; most tiles of a sheet need no entry.
    std::vector<TerrainSet> terrain_sets;
    AllowedTurns allowed_turns;
    Properties properties;
    Notes notes;
};

/// Where a tile's pixels are.
struct TilePicture {
    const ImageSource* image = nullptr;  ///< Owned by the tileset.
    Rect source;
};

/// Immutable, so maps and threads share it.
class Tileset {
public:
    /// Fails if the grid does not fit the sheet, an id is past `Tile::max_id`, or a terrain set
    /// uses a colour that it lacks.
    static Result<std::shared_ptr<const Tileset>> create(TilesetSettings settings);

    const TilesetSettings& settings() const { return settings_; }
    const std::string& name() const { return settings_.name; }
    /// 0 for a collection, and for a sheet of unknown size.
    std::int32_t columns() const { return columns_; }
    std::uint32_t tile_count() const { return tile_count_; }
    /// False for a sheet with neither a size nor a stated count, which contains every id.
    bool knows_its_count() const {
        return !settings_.sheet || !settings_.sheet->size.empty() ||
               settings_.tile_count.has_value();
    }
    /// One more than the highest id. It equals `tile_count()` unless ids have gaps.
    std::uint32_t id_limit() const { return id_limit_; }
    bool contains(std::uint32_t id) const;

    /// Whether equal ids are the same part of the same files.
    bool shows_same_art(const Tileset& other) const;

    /// Null if the tileset says nothing about that tile.
    const TileData* data(std::uint32_t id) const;
    /// `id` must be one that it contains.
    TilePicture picture(std::uint32_t id) const;
    /// The largest width and the largest height among its pictures.
    Size largest_tile() const { return largest_tile_; }
    /// From the space of a tile's collision shapes to the pixels of its picture.
    Affine collision_to_picture(std::uint32_t id) const;

    /// The tile that `id` shows at that time on a clock that all tiles share. Frames that it does
    /// not contain are skipped, and a tile with none shows itself. As in Tiled, it stops for good
    /// at a frame that takes no time. A time that is negative or not finite counts as 0.
    std::uint32_t frame_at(std::uint32_t id, double milliseconds) const;

private:
    explicit Tileset(TilesetSettings settings) : settings_(std::move(settings)) {}

    Status cut_sheet();
    Status survey_collection();

    TilesetSettings settings_;
    std::int32_t columns_ = 0;
    std::uint32_t tile_count_ = 0;
    std::uint32_t id_limit_ = 0;
    Size largest_tile_;
    ImageSource blank_;  ///< For the tiles of a collection that have no image.
};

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
